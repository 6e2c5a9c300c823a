// Times one database server through its own JDBC driver, checks every answer, and prints two medians for each piece of
// work: its seconds, and the CPU seconds of the client's threads in it. `plumbline_bench wire` runs it:
//
//   java -cp DRIVER.jar WireBench.java URL|plumbline[;PROPERTY]|h2 ROWS REPEAT
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;

final class WireBench {
  private static final int CONNECTIONS = 200;
  private final Connection connection;
  private final int rows;
  private final int repeat;

  private interface Work {
    void run() throws SQLException;
  }

  private record Cost(double seconds, double clientSeconds) {
    void print(double factor) {
      System.out.println(factor * seconds + " " + factor * clientSeconds);
    }
  }

  private WireBench(Connection connection, int rows, int repeat) {
    this.connection = connection;
    this.rows = rows;
    this.repeat = repeat;
  }

  public static void main(String[] args) throws IOException, SQLException {
    Process h2 = args[0].equals("h2") ? startH2() : null;
    boolean ours = args[0].startsWith("plumbline");
    try {
      String url = h2 != null ? urlOfH2(h2)
          : args[0].replace("plumbline", System.getenv("PLUMBLINE_URL") + ";libraries=PLUMB");
      try (Connection connection = connect(url)) {
        new WireBench(connection, Integer.parseInt(args[1]), Integer.parseInt(args[2])).run();
      }
      if (ours) {
        System.out.println(secondsOf(() -> holdConnections(url)));
      }
    } finally {
      if (h2 != null) {
        h2.destroy();
      }
    }
  }

  private static Process startH2() throws IOException {
    return new ProcessBuilder("java", "-Dh2.bindAddress=127.0.0.1", "-cp", System.getProperty("java.class.path"),
        "org.h2.tools.Server", "-tcp", "-tcpPort", "0", "-ifNotExists").start();
  }

  private static String urlOfH2(Process server) throws IOException {
    String line = new BufferedReader(new InputStreamReader(server.getInputStream(), StandardCharsets.UTF_8)).readLine();
    // It would otherwise answer a repeated query from its last result.
    return line.replaceFirst(".*tcp://.*:(\\d+).*", "jdbc:h2:tcp://127.0.0.1:$1/mem:x;OPTIMIZE_REUSE_RESULTS=FALSE");
  }

  private static Connection connect(String url) throws SQLException {
    return DriverManager.getConnection(url, "postgres", System.getenv().getOrDefault("PGPASSWORD", "any"));
  }

  private void run() throws SQLException {
    connection.setAutoCommit(false);
    execute("CREATE TABLE SALE (ID INTEGER NOT NULL PRIMARY KEY, ITEM VARCHAR(20), AMOUNT DECIMAL(9, 2))");
    Cost batch = median(() -> execute("TRUNCATE TABLE SALE"), () -> insert(0));
    int lookUps = Math.max(rows / 5, 1);
    median(() -> { }, () -> lookUp(lookUps)).print(1000.0 / lookUps);
    batch.print(1);
    for (int part = 1; part < 10; part++) {
      insert(part * rows);
    }
    median(() -> { }, this::fetch).print(1);
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
    connection.commit();
  }

  private void insert(int first) throws SQLException {
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO SALE VALUES (?, ?, ?)")) {
      for (int id = first; id < first + rows; id++) {
        insert.setInt(1, id);
        insert.setString(2, "Item " + id);
        insert.setBigDecimal(3, BigDecimal.valueOf(id, 2));
        insert.addBatch();
      }
      require(insert.executeBatch().length == rows, "the batch's counts");
    }
    connection.commit();
  }

  private void lookUp(int times) throws SQLException {
    try (PreparedStatement query = connection.prepareStatement("SELECT ID, ITEM, AMOUNT FROM SALE WHERE ID = ?")) {
      for (long turn = 0; turn < times; turn++) {
        int id = (int) (turn * 7919 % rows);
        query.setInt(1, id);
        try (ResultSet found = query.executeQuery()) {
          require(found.next() && checkedId(found) == id && !found.next(), "a look-up");
        }
      }
    }
    connection.commit();
  }

  private void fetch() throws SQLException {
    long sum = 0;
    try (Statement query = connection.createStatement()) {
      query.setFetchSize(10_000);
      try (ResultSet all = query.executeQuery("SELECT ID, ITEM, AMOUNT FROM SALE")) {
        while (all.next()) {
          sum += checkedId(all) + 1;
        }
      }
    }
    connection.commit();
    require(sum == 10L * rows * (10L * rows + 1) / 2, "the sum of the keys");
  }

  private static int checkedId(ResultSet row) throws SQLException {
    int id = row.getInt(1);
    require(row.getString(2).equals("Item " + id) && row.getBigDecimal(3).equals(BigDecimal.valueOf(id, 2)), "a row");
    return id;
  }

  private static void holdConnections(String url) throws SQLException {
    var open = new ArrayList<Connection>();
    while (open.size() < CONNECTIONS) {
      open.add(connect(url));
    }
    for (Connection each : open) {
      try (each; ResultSet row = each.createStatement().executeQuery("SELECT * FROM SALE WHERE ID = 7")) {
        require(row.next() && checkedId(row) == 7, "a row on one of many connections");
      }
    }
  }

  private static void require(boolean right, String what) {
    if (!right) {
      throw new IllegalStateException("wrong: " + what);
    }
  }

  /** A first run, which is not counted, warms the compilers up. */
  private Cost median(Work before, Work work) throws SQLException {
    var seconds = new double[repeat + 1];
    var clientSeconds = new double[repeat + 1];
    for (int run = 0; run <= repeat; run++) {
      before.run();
      double start = clientCpuSeconds();
      seconds[run] = secondsOf(work);
      clientSeconds[run] = clientCpuSeconds() - start;
    }
    return new Cost(medianAfterFirst(seconds), medianAfterFirst(clientSeconds));
  }

  private double medianAfterFirst(double[] samples) {
    Arrays.sort(samples, 1, repeat + 1);
    return (samples[(repeat + 1) / 2] + samples[repeat / 2 + 1]) / 2;
  }

  /** Of this program's and the driver's threads. The compilers' and the garbage collector's are not among them. */
  private static double clientCpuSeconds() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return Arrays.stream(threads.getAllThreadIds()).map(threads::getThreadCpuTime).filter(time -> time > 0).sum() / 1e9;
  }

  private static double secondsOf(Work work) throws SQLException {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }
}
