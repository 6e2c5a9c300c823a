// Puts any JDBC database behind Plumbline's protocol (docs/engines.md). Needs a JDK, 11 or later:
//
//   plumbline run --engine 'cmd:java -cp h2.jar JdbcAdapter.java "jdbc:h2:mem:x;MODE=DB2"'
//
// JDBC_USER and JDBC_PASSWORD in the environment give the login. An in-memory H2, HSQLDB or Derby
// database is made anew for each case; any other is declared shared.
//
// In place of the URL may stand a `plumbline listen` command, which is then started anew for each case.
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

final class JdbcAdapter {
  /** The job's attributes that JTOpen leaves as the server has them. */
  private static final List<String> SERVER_SETTINGS =
      List.of("ccsid", "library_list", "sort_sequence", "language", "inquiry_reply", "journaled");

  private final boolean inMemory;
  private final boolean db2ForI;
  private String url;
  private int dropped;
  private Map<?, ?> settings = Map.of();
  /** By the session's name; the first has none. */
  private final Map<String, Connection> connections = new LinkedHashMap<>();
  private final Statements statements = new Statements();

  /** Null if the server is not ours to start. */
  private final List<String> serverCommand;
  private Process server;

  private JdbcAdapter(String[] args) {
    serverCommand = args.length > 1 ? List.of(args) : null;
    url = serverCommand != null ? "jdbc:as400:" : args[0];
    inMemory = url.matches("jdbc:(h2:mem|hsqldb:mem|derby:memory):.*");
    db2ForI = url.startsWith("jdbc:as400:");
  }

  public static void main(String[] args) throws IOException, SQLException {
    if (args.length == 0 || args.length > 1 && !args[1].equals("listen")) {
      System.err.println("usage: java -cp DRIVER.jar JdbcAdapter.java JDBC-URL");
      System.exit(2);
    }
    // Standard output belongs to the protocol, and Derby would leave a log file here.
    var output = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    System.setProperty("derby.stream.error.method", "java.io.OutputStream.nullOutputStream");
    System.setProperty("derby.locks.waitTimeout", "1");

    var adapter = new JdbcAdapter(args);
    Runtime.getRuntime().addShutdownHook(new Thread(adapter::cancel));
    var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      output.println(Json.write(adapter.answer(Json.readObject(line))));
    }
    adapter.disconnect();
  }

  private Map<String, Object> answer(Map<?, ?> request) {
    try {
      switch (String.valueOf(request.get("op"))) {
        case "hello":
          return hello();
        case "reset":
          return reset(Json.member(request, "session", Map.of()));
        case "execute":
          return execute(request);
        case "schemas":
          return Map.of("schemas", schemas());
        default:
          return Map.of("error", "unknown op " + request.get("op"));
      }
    } catch (SQLException e) {
      return Map.of("error", String.valueOf(e.getMessage()));
    }
  }

  private Map<String, Object> hello() throws SQLException {
    var features = new ArrayList<>(List.of("sessions", "params", "isolation"));
    if (serverCommand != null) {
      features.addAll(SERVER_SETTINGS);
      features.addAll(List.of("date_format", "date_separator", "time_format", "time_separator", "decimal_point",
          "max_precision", "max_scale", "min_divide_scale", "hex_constants"));
    }
    return Map.of(
        "protocol", 1,
        "name", connection("").getMetaData().getDatabaseProductName(),
        "version", connection("").getMetaData().getDatabaseProductVersion(),
        "shared", !inMemory && serverCommand == null,
        "reports", db2ForI ? List.of("sqlcode", "names", "types") : List.of(),
        "features", features);
  }

  private Map<String, Object> reset(Map<?, ?> given) throws SQLException {
    disconnect();
    settings = given;
    connection("");
    return Map.of();
  }

  private Map<String, Object> execute(Map<?, ?> request) throws SQLException {
    Connection connection = connection(Json.member(request, "session", ""));
    // HSQLDB has no limit on a lock wait.
    int seconds = connections.size() > 1 && url.startsWith("jdbc:hsqldb:") ? 1 : 0;
    return statements.execute(connection, (String) request.get("sql"), (List<?>) request.get("params"), seconds);
  }

  private Connection connection(String session) throws SQLException {
    if (connections.containsKey(session)) {
      return connections.get(session);
    }
    if (serverCommand != null && connections.isEmpty()) {
      startServer();
    }
    Connection connection = Connections.open(url, settings, Connections.login());
    connections.put(session, connection);
    if (inMemory) {
      try (Statement statement = connection.createStatement()) {
        if (connections.size() == 1) {
          statement.execute("CREATE SCHEMA PLUMB"); // The schema that the reference starts in.
        }
        statement.execute("SET SCHEMA PLUMB");
        if (url.startsWith("jdbc:h2:")) {
          statement.execute("SET LOCK_TIMEOUT 250"); // In lockstep no lock wait can end.
        }
      }
    }
    Connections.begin(connection, settings);
    return connection;
  }

  private void startServer() throws SQLException {
    stopServer();
    var job = new LinkedHashMap<Object, Object>(Map.of("inquiry_reply", "ignore"));
    job.putAll(settings);
    var command = new ArrayList<>(serverCommand);
    command.addAll(List.of("--port", "0", "--lock-wait", "0", "--repeatable"));
    for (String key : SERVER_SETTINGS) {
      if (job.containsKey(key)) {
        command.addAll(List.of("--" + key.replace('_', '-'), job.get(key).toString().replaceAll("[\\[\\]]", "")));
      }
    }
    try {
      server = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
      url = new BufferedReader(new InputStreamReader(server.getInputStream(), StandardCharsets.UTF_8)).readLine();
    } catch (IOException e) {
      throw new SQLException(e.getMessage(), "08001", e);
    }
    if (url == null) {
      url = "";
      throw new SQLException("the server did not start", "08001");
    }
  }

  private void stopServer() {
    if (server != null) {
      server.destroy();
    }
  }

  private void disconnect() throws SQLException {
    var open = new ArrayList<>(connections.values());
    connections.clear();
    if (open.isEmpty()) {
      return;
    }
    while (!open.isEmpty()) {
      try (Connection old = open.remove(open.size() - 1)) {
        Connections.rollBack(old);
        if (open.isEmpty() && url.startsWith("jdbc:hsqldb:mem:")) {
          old.createStatement().execute("SHUTDOWN");
        }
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

  private void cancel() {
    if (!inMemory) {
      statements.cancel();
    }
    stopServer();
  }

  private List<String> schemas() throws SQLException {
    var names = new ArrayList<String>();
    try (ResultSet rows = connection("").getMetaData().getSchemas()) {
      while (rows.next()) {
        names.add(rows.getString(1));
      }
    }
    return names;
  }
}

// The classes from here on also go into the kit's Record.java.

/** Opens and ends a session with the settings of a case, as the protocol gives them. */
final class Connections {
  private Connections() {}

  static Properties login() {
    var login = new Properties();
    for (String key : List.of("user", "password")) {
      String value = System.getenv("JDBC_" + key.toUpperCase(Locale.ROOT));
      if (value != null) {
        login.put(key, value);
      }
    }
    return login;
  }

  static Connection open(String url, Map<?, ?> settings, Properties login) throws SQLException {
    var properties = new Properties();
    properties.putAll(login);
    if (url.startsWith("jdbc:as400:")) {
      usePortOf(url);
      boolean none = "none".equals(settings.get("commit")) || "nc".equals(settings.get("isolation"));
      properties.put("prompt", "false");
      properties.put("date format", Json.member(settings, "date_format", "iso").replace("jul", "julian"));
      properties.put("date separator", Json.member(settings, "date_separator", "/").replace(" ", "b"));
      properties.put("time format", Json.member(settings, "time_format", "iso"));
      properties.put("time separator", Json.member(settings, "time_separator", ":").replace(" ", "b"));
      properties.put("decimal separator", Json.member(settings, "decimal_point", "."));
      properties.put("maximum precision", Json.member(settings, "max_precision", "31"));
      properties.put("maximum scale", Json.member(settings, "max_scale", "31"));
      properties.put("minimum divide scale", Json.member(settings, "min_divide_scale", "0"));
      properties.put("translate hex", Json.member(settings, "hex_constants", "character"));
      properties.put("naming", Json.member(settings, "naming", "sql"));
      properties.put("transaction isolation", none ? "none" : "read uncommitted");
      properties.put("true autocommit", String.valueOf(!none));
      properties.put("cursor hold", "false"); // Otherwise commit() is COMMIT HOLD.
      // Otherwise a time limit is held only against the optimiser's estimate.
      properties.put("query timeout mechanism", "cancel");
    }
    return DriverManager.getConnection(url, properties);
  }

  /** Before 9.5, JTOpen passes over a URL's port, and asks the host's port mapper unless it knows one already. */
  private static void usePortOf(String url) throws SQLException {
    Matcher address = Pattern.compile("jdbc:as400://([^:/;]+):(\\d{1,5})\\b").matcher(url);
    if (!address.lookingAt()) {
      return;
    }
    try {
      Class<?> type = Class.forName("com.ibm.as400.access.AS400");
      Object system = type.getConstructor(String.class).newInstance(address.group(1));
      for (String service : List.of("SIGNON", "DATABASE")) {
        type.getMethod("setServicePort", int.class, int.class)
            .invoke(system, type.getField(service).get(null), Integer.valueOf(address.group(2)));
      }
    } catch (ReflectiveOperationException e) {
      throw new SQLException("jt400.jar is not on the class path", "08001", e);
    }
  }

  /** Where a case names no level, an engine keeps its own default. */
  static void begin(Connection connection, Map<?, ?> settings) throws SQLException {
    Integer level = Map.of(
        "cs", Connection.TRANSACTION_READ_COMMITTED,
        "rs", Connection.TRANSACTION_REPEATABLE_READ,
        "rr", Connection.TRANSACTION_SERIALIZABLE).get(Json.member(settings, "isolation", ""));
    if (level != null) {
      connection.setTransactionIsolation(level);
    }
    // Without commitment control, autocommit would only end each savepoint with its statement.
    connection.setAutoCommit(!"chg".equals(settings.get("commit")) && !isUncontrolled(connection));
  }

  static boolean isUncontrolled(Connection connection) throws SQLException {
    return isJtOpen(connection) && connection.getTransactionIsolation() == Connection.TRANSACTION_NONE;
  }

  static boolean isJtOpen(Object ofDriver) {
    return ofDriver.getClass().getName().startsWith("com.ibm.as400.");
  }

  static void rollBack(Connection connection) throws SQLException {
    if (!connection.isClosed() && !connection.getAutoCommit()) { // An engine may close it after a grave error.
      connection.rollback();
    }
  }
}

/** Runs statements, and gives what each did as a reply of the protocol. */
final class Statements {
  private static final int MOST_ROWS = 1_000_000;
  private volatile Statement running;

  /** A server goes on with a statement, and keeps its locks, after the client has been killed. */
  void cancel() {
    Statement statement = running;
    try {
      if (statement != null) {
        statement.cancel();
      }
    } catch (SQLException e) {
      System.err.println(e.getMessage());
    }
  }

  /**
   * Drivers do not pass on Db2's warnings and +100 faithfully, so a success has no SQLSTATE. With 0 seconds there
   * is no time limit. Throws only if the connection is lost.
   */
  Map<String, Object> execute(Connection connection, String text, List<?> params, int seconds) throws SQLException {
    String sql = text.strip().replaceFirst(";\\z", "");
    var reply = new LinkedHashMap<String, Object>(Map.of("sqlcode", 0));
    boolean callsWithMarkers = sql.matches("(?is)CALL\\b.*\\?.*");
    boolean hasUnitOfWork = !connection.getAutoCommit() && !Connections.isUncontrolled(connection);
    try (Statement statement = callsWithMarkers ? connection.prepareCall(sql)
        : params != null ? connection.prepareStatement(sql) : connection.createStatement()) {
      running = statement;
      if (seconds > 0) {
        statement.setQueryTimeout(seconds);
      }
      if (callsWithMarkers) {
        call((CallableStatement) statement, params, reply);
      } else if (params != null) {
        var prepared = (PreparedStatement) statement;
        for (int i = 1; i <= params.size(); i++) {
          setParameter(prepared, i, (String) params.get(i - 1));
        }
        addResults(prepared, prepared.execute(), reply);
      } else if (hasUnitOfWork && sql.matches("(?i)COMMIT(\\s+WORK)?")) {
        connection.commit();
      } else if (hasUnitOfWork && sql.matches("(?i)ROLLBACK(\\s+WORK)?")) {
        connection.rollback();
      } else {
        addResults(statement, statement.execute(sql), reply);
      }
      return reply;
    } catch (SQLException e) {
      if (String.valueOf(e.getSQLState()).startsWith("08")) {
        throw e;
      }
      return Map.of(
          "sqlcode", -Math.max(1, Math.abs(e.getErrorCode())),
          "sqlstate", e.getSQLState() == null ? "HY000" : e.getSQLState(),
          "message", String.valueOf(e.getMessage()));
    } catch (ArrayStoreException | ClassCastException | IndexOutOfBoundsException e) {
      // A parameter that JDBC cannot carry.
      return Map.of("sqlcode", -1, "sqlstate", "HY000", "message", e.toString());
    } finally {
      running = null;
    }
  }

  private static void setParameter(PreparedStatement statement, int number, String cell) throws SQLException {
    int type = statement.getParameterMetaData().getParameterType(number);
    if (cell == null) {
      statement.setNull(number, type);
    } else if (List.of(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB).contains(type)
        && cell.matches("(\\p{XDigit}{2})*+")) {
      statement.setBytes(number, Cells.bytesOf(cell));
    } else if (type == Types.ARRAY) {
      List<?> elements = Json.member(Json.readObject("{\"elements\":" + cell + "}"), "elements", List.of());
      statement.setArray(number, statement.getConnection().createArrayOf("VARCHAR", elements.toArray(new String[0])));
    } else {
      statement.setString(number, cell);
    }
  }

  /** With no values given, an INOUT marker gets a null. So does an IN one, since most drivers call every marker that. */
  private static void call(CallableStatement call, List<?> params, Map<String, Object> reply) throws SQLException {
    ParameterMetaData parameters = call.getParameterMetaData();
    var types = new ArrayList<String>();
    var outputs = new ArrayList<Integer>();
    for (int i = 1; i <= parameters.getParameterCount(); i++) {
      int mode = parameters.getParameterMode(i);
      boolean lacksValue = params != null ? i > params.size()
          : mode == ParameterMetaData.parameterModeIn && Connections.isJtOpen(call);
      if (mode != ParameterMetaData.parameterModeOut && !lacksValue) {
        setParameter(call, i, params == null ? null : (String) params.get(i - 1));
      }
      if (mode != ParameterMetaData.parameterModeIn) {
        call.registerOutParameter(i, parameters.getParameterType(i));
        outputs.add(i);
        types.add(Cells.typeName(parameters.getParameterTypeName(i), parameters.getPrecision(i), parameters.getScale(i)));
      }
    }
    addResults(call, call.execute(), reply);
    var out = new ArrayList<String>();
    for (int i : outputs) {
      boolean asText = Connections.isJtOpen(call)
          && Cells.isReadAsText(parameters.getParameterType(i), parameters.getParameterTypeName(i));
      out.add(asText ? call.getString(i) : Cells.text(call.getObject(i)));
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
    var warnings = new LinkedHashSet<Object>();
    addWarnings(statement.getWarnings(), warnings);
    for (boolean rows = first; rows || statement.getUpdateCount() >= 0; rows = statement.getMoreResults()) {
      if (rows) {
        results.add(resultSet(statement.getResultSet(), warnings));
      }
    }
    reply.put("results", results);
    if (!warnings.isEmpty()) {
      reply.put("seen_warnings", List.copyOf(warnings)); // Not "warnings", which would say that these are all.
    }
  }

  private static void addWarnings(SQLWarning first, Set<Object> warnings) {
    for (SQLWarning warning = first; warning != null; warning = warning.getNextWarning()) {
      warnings.add(Map.of("sqlcode", warning.getErrorCode(), "sqlstate", String.valueOf(warning.getSQLState())));
    }
  }

  private static Map<String, Object> resultSet(ResultSet set, Set<Object> warnings) throws SQLException {
    ResultSetMetaData meta = set.getMetaData();
    var columns = new ArrayList<Object>();
    var asText = new ArrayList<Boolean>();
    for (int i = 1; i <= meta.getColumnCount(); i++) {
      String type = Cells.typeName(meta.getColumnTypeName(i), meta.getPrecision(i), meta.getScale(i));
      columns.add(Map.of("name", meta.getColumnLabel(i), "type", type));
      asText.add(Cells.isReadAsText(meta.getColumnType(i), type));
    }
    var rows = new ArrayList<Object>();
    while (set.next()) {
      if (rows.size() == MOST_ROWS) { // A time limit does not cover fetching.
        throw new SQLException("more than " + MOST_ROWS + " rows", "57014", -952);
      }
      addWarnings(set.getWarnings(), warnings); // Before the driver adds its own, about reading a cell.
      var row = new ArrayList<String>();
      for (int i = 1; i <= columns.size(); i++) {
        row.add(asText.get(i - 1) ? Cells.textOf(set, i) : Cells.text(set.getObject(i)));
      }
      rows.add(row);
    }
    return Map.of("columns", columns, "rows", rows);
  }
}

/** Values and types, as the protocol spells them. */
final class Cells {
  /** JTOpen's own names. Those with an N are graphic types in CCSID 1200. */
  private static final Map<String, String> DB2_NAMES =
      Map.of("NCHAR", "GRAPHIC", "NVARCHAR", "VARGRAPHIC", "LONGNVARCHAR", "VARGRAPHIC", "NCLOB", "DBCLOB",
          "LONGVARCHAR", "VARCHAR", "LONG VARCHAR FOR BIT DATA", "VARCHAR FOR BIT DATA", "FLOAT", "DOUBLE");
  private static final List<String> WITH_LENGTH = List.of(
      "CHAR", "VARCHAR", "CLOB", "GRAPHIC", "VARGRAPHIC", "DBCLOB", "BINARY", "VARBINARY", "BLOB", "DECFLOAT",
      "DATALINK");

  private Cells() {}

  /**
   * Java's datetime objects would bring time zones in and drop digits, its decimals have no infinity, and its URLs
   * are put in lower case.
   */
  static boolean isReadAsText(int type, String typeName) {
    return type == Types.DATE || type == Types.TIME || type == Types.TIMESTAMP || type == Types.DATALINK
        || type == Types.OTHER && typeName.startsWith("DECFLOAT");
  }

  /** JTOpen writes a date, time or DECFLOAT in the job's format, and the protocol has only one. */
  static String textOf(ResultSet set, int column) throws SQLException {
    String text = set.getString(column);
    int type = set.getMetaData().getColumnType(column);
    if (text == null || !set.getClass().getName().startsWith("com.ibm.as400.")) {
      return text;
    } else if (type == Types.OTHER) {
      return text.replace(',', '.');
    } else if (type == Types.DATE && !text.matches("\\d{4}-.*")) {
      return set.getDate(column).toString();
    }
    return type == Types.TIME && !text.matches("..\\...\\...") ? set.getTime(column).toString() : text;
  }

  static String text(Object value) throws SQLException {
    if (value instanceof BigDecimal) {
      var number = (BigDecimal) value;
      return Math.abs(number.scale()) > 100 ? number.toString() : number.toPlainString();
    } else if (value instanceof byte[]) {
      var hex = new StringBuilder();
      for (byte each : (byte[]) value) {
        hex.append(Character.forDigit(each >> 4 & 15, 16)).append(Character.forDigit(each & 15, 16));
      }
      return hex.toString().toUpperCase(Locale.ROOT);
    } else if (value instanceof Blob) {
      return text(((Blob) value).getBytes(1, (int) ((Blob) value).length()));
    } else if (value instanceof Clob) {
      return ((Clob) value).getSubString(1, (int) ((Clob) value).length());
    } else if (value instanceof SQLXML) {
      return ((SQLXML) value).getString();
    } else if (value instanceof Array) {
      var elements = new ArrayList<String>();
      for (Object element : (Object[]) ((Array) value).getArray()) {
        elements.add(element instanceof Number ? text(element) : Json.write(text(element)).replace("\\u0022", "\\\""));
      }
      return "[" + String.join(", ", elements) + "]";
    } else if (value instanceof RowId) {
      return text(((RowId) value).getBytes());
    } else if (value instanceof Boolean) {
      return (Boolean) value ? "TRUE" : "FALSE";
    }
    return value == null ? null : value.toString();
  }

  static byte[] bytesOf(String hex) {
    var bytes = new byte[hex.length() / 2];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) Integer.parseInt(hex, 2 * i, 2 * i + 2, 16);
    }
    return bytes;
  }

  /** In Db2's spelling. */
  static String typeName(String driverName, int precision, int scale) {
    String name = driverName.toUpperCase(Locale.ROOT).replace("CHARACTER VARYING", "VARCHAR")
        .replace("CHARACTER", "CHAR").replace("DOUBLE PRECISION", "DOUBLE").replace("()", "").replace("  ", " ");
    name = DB2_NAMES.getOrDefault(name, name);
    String base = name.split(" ")[0];
    if (base.equals("DECIMAL") || base.equals("NUMERIC")) {
      return base + "(" + precision + "," + scale + ")";
    } else if (base.equals("TIMESTAMP")) {
      return base + "(" + scale + ")";
    }
    return WITH_LENGTH.contains(base) ? base + "(" + precision + ")" + name.substring(base.length()) : name;
  }
}

/** The Java library has no JSON, and the protocol needs little of it. */
final class Json {
  private final String text;
  private int at;

  private Json(String text) {
    this.text = text;
  }

  /** Reads what a program has written well. A number, true or false comes as its text. */
  static Map<?, ?> readObject(String text) {
    return (Map<?, ?>) new Json(text).value();
  }

  @SuppressWarnings("unchecked")
  static <T> T member(Map<?, ?> object, String key, T usual) {
    return object.get(key) == null ? usual : (T) object.get(key);
  }

  static String write(Object value) {
    if (value instanceof Map) {
      return ((Map<?, ?>) value).entrySet().stream().map(member -> write(member.getKey()) + ":" + write(member.getValue()))
          .collect(Collectors.joining(",", "{", "}"));
    } else if (value instanceof List) {
      return ((List<?>) value).stream().map(Json::write).collect(Collectors.joining(",", "[", "]"));
    } else if (value instanceof String) {
      var quoted = new StringBuilder("\"");
      // Half of a surrogate pair, which JSON cannot hold, does not come back from UTF-8.
      for (char c : new String(((String) value).getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8).toCharArray()) {
        quoted.append(c < ' ' || c > '~' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
      }
      return quoted.append('"').toString();
    }
    return String.valueOf(value);
  }

  private Object value() {
    if (takes('{')) {
      var members = new LinkedHashMap<Object, Object>();
      while (!takes('}')) {
        members.put(value(), value());
      }
      return members;
    } else if (takes('[')) {
      var items = new ArrayList<Object>();
      while (!takes(']')) {
        items.add(value());
      }
      return items;
    } else if (takes('"')) {
      return restOfString();
    }
    int start = at;
    do {
      at++;
    } while (",]} ".indexOf(text.charAt(at)) < 0);
    return text.startsWith("null", start) ? null : text.substring(start, at);
  }

  private boolean takes(char symbol) {
    while (",: \t".indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    boolean there = text.charAt(at) == symbol;
    at += there ? 1 : 0;
    return there;
  }

  private String restOfString() {
    var string = new StringBuilder();
    for (char c = text.charAt(at++); c != '"'; c = text.charAt(at++)) {
      if (c == '\\' && text.charAt(at) == 'u') {
        c = (char) Integer.parseInt(text, at + 1, at + 5, 16);
        at += 5;
      } else if (c == '\\') {
        c = "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at++)));
      }
      string.append(c);
    }
    return string.toString();
  }
}
