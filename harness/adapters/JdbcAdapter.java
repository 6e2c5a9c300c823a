// Puts any JDBC database behind Plumbline's protocol (docs/engines.md). Needs Java 17:
//
//   plumbline run --engine 'cmd:java -cp h2.jar JdbcAdapter.java "jdbc:h2:mem:x;MODE=DB2"'
//
// JDBC_USER and JDBC_PASSWORD in the environment give the login. An in-memory H2, HSQLDB or Derby
// database is made anew for each case; any other is declared shared.
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;

final class JdbcAdapter {
  private final boolean inMemory;
  private final boolean db2ForI;
  private String url;
  private int dropped;
  private Connection connection;
  private volatile Statement running;

  private JdbcAdapter(String url) {
    this.url = url;
    inMemory = url.matches("jdbc:(h2:mem|hsqldb:mem|derby:memory):.*");
    db2ForI = url.startsWith("jdbc:as400:");
  }

  public static void main(String[] args) throws IOException, SQLException {
    if (args.length != 1) {
      System.err.println("usage: java -cp DRIVER.jar JdbcAdapter.java JDBC-URL");
      System.exit(2);
    }
    // Standard output belongs to the protocol, and Derby would leave a log file here.
    var output = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    System.setProperty("derby.stream.error.method", "java.io.OutputStream.nullOutputStream");

    var adapter = new JdbcAdapter(args[0]);
    Runtime.getRuntime().addShutdownHook(new Thread(adapter::cancel));
    var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      output.println(json(adapter.answer(stringMembers(line))));
    }
    adapter.disconnect();
  }

  private Map<String, Object> answer(Map<String, String> request) {
    try {
      String op = request.getOrDefault("op", "");
      if (connection == null || op.equals("reset")) {
        connect(request.getOrDefault("commit", "auto"), request.getOrDefault("naming", "sql"));
      }
      return switch (op) {
        case "hello" -> hello();
        case "reset" -> Map.of();
        case "execute" -> execute(request.get("sql").strip().replaceFirst(";\\z", ""));
        case "schemas" -> Map.of("schemas", schemas());
        default -> Map.of("error", "unknown op " + op);
      };
    } catch (SQLException e) {
      return Map.of("error", String.valueOf(e.getMessage()));
    }
  }

  private Map<String, Object> hello() throws SQLException {
    return Map.of(
        "protocol", 1,
        "name", connection.getMetaData().getDatabaseProductName(),
        "version", connection.getMetaData().getDatabaseProductVersion(),
        "shared", !inMemory,
        "reports", db2ForI ? List.of("sqlcode", "names", "types") : List.of());
  }

  private void connect(String commit, String naming) throws SQLException {
    disconnect();
    var properties = new Properties();
    for (String key : List.of("user", "password")) {
      String value = System.getenv("JDBC_" + key.toUpperCase(Locale.ROOT));
      if (value != null) {
        properties.put(key, value);
      }
    }
    if (db2ForI) {
      properties.putAll(Map.of("naming", naming, "prompt", "false", "date format", "iso", "time format", "iso"));
      properties.put("transaction isolation", commit.equals("none") ? "none" : "read uncommitted");
      properties.put("true autocommit", String.valueOf(!commit.equals("none")));
    }
    connection = DriverManager.getConnection(url, properties);
    if (inMemory) {
      try (Statement statement = connection.createStatement()) {
        // The schema that the reference starts in.
        statement.execute("CREATE SCHEMA PLUMB");
        statement.execute("SET SCHEMA PLUMB");
      }
    }
    connection.setAutoCommit(!commit.equals("chg"));
  }

  private void disconnect() throws SQLException {
    if (connection == null) {
      return;
    }
    try (Connection old = connection) {
      connection = null;
      if (!old.isClosed() && !old.getAutoCommit()) { // An engine may close it after a grave error.
        old.rollback();
      }
      if (url.startsWith("jdbc:hsqldb:mem:")) {
        old.createStatement().execute("SHUTDOWN");
      }
    }
    if (url.startsWith("jdbc:derby:memory:")) {
      // Derby sleeps for half a second in a drop, so the next case takes another name and does not wait.
      String database = url.split(";")[0];
      url = url.replaceFirst("memory:[^;]*", "memory:case" + ++dropped);
      var dropper = new Thread(() -> dropDerby(database));
      dropper.setDaemon(true);
      dropper.start();
    }
  }

  private static void dropDerby(String database) {
    try {
      DriverManager.getConnection(database + ";drop=true").close();
    } catch (SQLException e) {
      if (!"08006".equals(e.getSQLState())) { // Derby's way to say that it worked.
        System.err.println(e.getMessage());
      }
    }
  }

  /** A server goes on with a statement, and keeps its locks, after the client has been killed. */
  private void cancel() {
    Statement statement = running;
    try {
      if (statement != null && !inMemory) {
        statement.cancel();
      }
    } catch (SQLException e) {
      System.err.println(e.getMessage());
    }
  }

  private List<String> schemas() throws SQLException {
    var names = new ArrayList<String>();
    try (ResultSet rows = connection.getMetaData().getSchemas()) {
      while (rows.next()) {
        names.add(rows.getString(1));
      }
    }
    return names;
  }

  /** Drivers do not pass on Db2's warnings and +100 faithfully, so a success has no SQLSTATE. */
  private Map<String, Object> execute(String sql) throws SQLException {
    var reply = new LinkedHashMap<String, Object>(Map.of("sqlcode", 0));
    boolean callsWithMarkers = sql.matches("(?is)CALL\\b.*\\?.*");
    try (Statement statement = callsWithMarkers ? connection.prepareCall(sql) : connection.createStatement()) {
      running = statement;
      if (callsWithMarkers) {
        call((CallableStatement) statement, reply);
      } else if (!connection.getAutoCommit() && sql.matches("(?i)COMMIT(\\s+WORK)?")) {
        connection.commit();
      } else if (!connection.getAutoCommit() && sql.matches("(?i)ROLLBACK(\\s+WORK)?")) {
        connection.rollback();
      } else {
        addResults(statement, statement.execute(sql), reply);
      }
      return reply;
    } catch (SQLException e) {
      if (String.valueOf(e.getSQLState()).startsWith("08")) { // The connection is lost.
        throw e;
      }
      return Map.of(
          "sqlcode", -Math.max(1, Math.abs(e.getErrorCode())),
          "sqlstate", e.getSQLState() == null ? "HY000" : e.getSQLState(),
          "message", String.valueOf(e.getMessage()));
    } finally {
      running = null;
    }
  }

  /** Every marker stands for an OUT parameter. */
  private static void call(CallableStatement call, Map<String, Object> reply) throws SQLException {
    ParameterMetaData parameters = call.getParameterMetaData();
    var types = new ArrayList<String>();
    for (int i = 1; i <= parameters.getParameterCount(); i++) {
      call.registerOutParameter(i, parameters.getParameterType(i));
      if (parameters.getParameterMode(i) == ParameterMetaData.parameterModeInOut) {
        call.setNull(i, parameters.getParameterType(i));
      }
      types.add(typeName(parameters.getParameterTypeName(i), parameters.getPrecision(i), parameters.getScale(i)));
    }
    addResults(call, call.execute(), reply);
    var out = new ArrayList<String>();
    for (int i = 1; i <= types.size(); i++) {
      out.add(cell(call.getObject(i)));
    }
    if (!out.isEmpty()) {
      reply.putAll(Map.of("out", out, "out_types", types));
    }
  }

  private static void addResults(Statement statement, boolean first, Map<String, Object> reply) throws SQLException {
    if (!first && statement.getUpdateCount() >= 0) {
      reply.put("count", statement.getUpdateCount());
    }
    var results = new ArrayList<Object>();
    for (boolean rows = first; rows || statement.getUpdateCount() >= 0; rows = statement.getMoreResults()) {
      if (rows) {
        results.add(resultSet(statement.getResultSet()));
      }
    }
    reply.put("results", results);
  }

  private static Map<String, Object> resultSet(ResultSet set) throws SQLException {
    ResultSetMetaData meta = set.getMetaData();
    var columns = new ArrayList<Object>();
    for (int i = 1; i <= meta.getColumnCount(); i++) {
      String type = typeName(meta.getColumnTypeName(i), meta.getPrecision(i), meta.getScale(i));
      columns.add(Map.of("name", meta.getColumnLabel(i), "type", type));
    }
    var rows = new ArrayList<Object>();
    while (set.next()) {
      var row = new ArrayList<String>();
      for (int i = 1; i <= columns.size(); i++) {
        // Java's datetime objects would bring time zones in, and drop digits.
        int type = meta.getColumnType(i);
        boolean datetime = type == Types.DATE || type == Types.TIME || type == Types.TIMESTAMP;
        row.add(datetime ? set.getString(i) : cell(set.getObject(i)));
      }
      rows.add(row);
    }
    return Map.of("columns", columns, "rows", rows);
  }

  private static String cell(Object value) throws SQLException {
    if (value instanceof BigDecimal number) {
      return Math.abs(number.scale()) > 100 ? number.toString() : number.toPlainString();
    } else if (value instanceof byte[] bytes) {
      return HexFormat.of().withUpperCase().formatHex(bytes);
    } else if (value instanceof Blob blob) {
      return cell(blob.getBytes(1, (int) blob.length()));
    } else if (value instanceof Clob clob) {
      return clob.getSubString(1, (int) clob.length());
    } else if (value instanceof Boolean truth) {
      return truth ? "TRUE" : "FALSE";
    }
    return value == null ? null : value.toString();
  }

  /** In Db2's spelling. */
  private static String typeName(String driverName, int precision, int scale) {
    String name = driverName.toUpperCase(Locale.ROOT).replace("CHARACTER VARYING", "VARCHAR")
        .replace("CHARACTER", "CHAR").replace("DOUBLE PRECISION", "DOUBLE").replace("()", "").replace("  ", " ");
    String base = name.split(" ")[0];
    return switch (base) {
      case "DECIMAL", "NUMERIC" -> base + "(" + precision + "," + scale + ")";
      case "TIMESTAMP" -> base + "(" + scale + ")";
      case "CHAR", "VARCHAR", "CLOB", "GRAPHIC", "VARGRAPHIC", "DBCLOB", "BINARY", "VARBINARY", "BLOB", "DECFLOAT" ->
          base + "(" + precision + ")" + name.substring(base.length());
      default -> name;
    };
  }

  // The Java library has no JSON, and the protocol needs little of it.

  /** The members whose values are strings, at any depth: all that a request has. */
  private static Map<String, String> stringMembers(String line) {
    var members = new HashMap<String, String>();
    String key = null;
    for (int i = line.indexOf('"'); i >= 0; i = line.indexOf('"', i + 1)) {
      var text = new StringBuilder();
      while (line.charAt(++i) != '"') {
        char c = line.charAt(i);
        if (c == '\\' && line.charAt(++i) == 'u') {
          c = (char) Integer.parseInt(line, i + 1, i + 5, 16);
          i += 4;
        } else if (c == '\\') {
          c = "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(line.charAt(i)));
        }
        text.append(c);
      }
      if (line.substring(i + 1).stripLeading().startsWith(":")) {
        key = text.toString();
      } else {
        members.put(key, text.toString());
      }
    }
    return members;
  }

  private static String json(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream().map(member -> json(member.getKey()) + ":" + json(member.getValue()))
          .collect(Collectors.joining(",", "{", "}"));
    } else if (value instanceof List<?> list) {
      return list.stream().map(JdbcAdapter::json).collect(Collectors.joining(",", "[", "]"));
    } else if (value instanceof String text) {
      var quoted = new StringBuilder("\"");
      for (char c : text.toCharArray()) {
        quoted.append(c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
      }
      return quoted.append('"').toString();
    }
    return String.valueOf(value);
  }
}
