import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Random;

/** Blocks of rows, scrolling, updating, and what a commit closes. */
final class CursorChecks extends Checks {
    private static final int ROWS = 3000;

    private void fill() throws SQLException {
        run("CREATE TABLE T (ID INTEGER, S VARCHAR(300))",
            "INSERT INTO T WITH R (N) AS (VALUES 1 UNION ALL SELECT N + 1 FROM R WHERE N < " + ROWS + ") "
            + "SELECT N, NULLIF(REPEAT('x', MOD(N, 300)), 'x') FROM R");
    }

    public void blocks() throws Exception {
        fill();
        for (String properties : new String[] {"", "block size=0", "prefetch=false;lazy close=true", "block criteria=0",
                                               "variable field compression=false;block size=512"}) {
            try (Connection connection = connect(properties);
                 ResultSet rows = connection.createStatement().executeQuery("SELECT * FROM T")) {
                for (int n = 1; n <= ROWS; n++) {
                    same(true, rows.next());
                    same(n, rows.getInt(1));
                    same(n % 300 == 1 ? null : "x".repeat(n % 300), rows.getString(2));
                }
                same(false, rows.next());
            }
        }
    }

    /** The server encodes the block that it expects, which may not be the one that is asked for. */
    public void blocksOutOfTurn() throws Exception {
        fill();
        Random random = new Random(1);
        Statement first = db.createStatement();
        Statement second = db.createStatement();
        first.setFetchSize(40);
        second.setFetchSize(40);
        try (ResultSet up = first.executeQuery("SELECT ID FROM T");
             ResultSet down = second.executeQuery("SELECT -ID FROM T")) {
            for (int n = 1, m = 1; n <= ROWS; n++) {
                same(true, up.next());
                same(n, up.getInt(1));
                if (random.nextInt(2) == 0) {
                    same(true, down.next());
                    same(-m++, down.getInt(1));
                }
                if (random.nextInt(200) == 0) {
                    up.setFetchSize(1 + random.nextInt(60));
                }
            }
            same(false, up.next());
        }
    }

    public void newRows() throws Exception {
        run("CREATE TABLE T (ID INTEGER)", "INSERT INTO T VALUES 1, 3");
        Statement statement = db.createStatement(ResultSet.TYPE_SCROLL_SENSITIVE, ResultSet.CONCUR_UPDATABLE);
        try (ResultSet rows = statement.executeQuery("SELECT ID FROM T WHERE ID < 9 ORDER BY ID")) {
            rows.moveToInsertRow();
            rows.updateInt(1, 2);
            rows.insertRow();
            run("INSERT INTO T VALUES 4, 10");
            rows.beforeFirst();
            same("1;2;3;4", text(rows));
        }
    }

    /** Random moves, held against a plain number. */
    public void scrolling() throws Exception {
        fill();
        for (int type : new int[] {ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.TYPE_SCROLL_SENSITIVE}) {
            try (ResultSet rows = db.createStatement(type, ResultSet.CONCUR_READ_ONLY).executeQuery("SELECT * FROM T")) {
                Random random = new Random(type);
                int at = 0;
                for (int move = 0; move < 500; move++) {
                    int target = 1 + random.nextInt(ROWS);
                    boolean found = switch (at == 0 ? 0 : random.nextInt(8)) {
                        case 1 -> { target = Math.max(at - 1, 1); yield at == 1 || rows.previous(); }
                        case 2 -> rows.absolute(target);
                        case 3 -> rows.relative(target - at);
                        case 4 -> { target = 1; yield rows.first(); }
                        case 5 -> { target = ROWS; yield rows.last(); }
                        case 6 -> { target = ROWS; rows.afterLast(); yield rows.previous(); }
                        default -> { target = Math.min(at + 1, ROWS); yield at == ROWS || rows.next(); }
                    };
                    at = target;
                    same(true, found);
                    same(at, rows.getInt(1));
                }
                same(false, rows.absolute(ROWS + 1));
                same(true, rows.absolute(-2));
                same(ROWS - 1, rows.getInt(1));
                rows.beforeFirst();
                rows.next();
                same(1, rows.getInt(1));
            }
        }
    }

    public void updating() throws Exception {
        run("CREATE TABLE T (ID INTEGER, S VARCHAR(9))", "INSERT INTO T VALUES (1, 'a'), (2, 'b'), (3, 'c')");
        try (ResultSet rows = db.createStatement(ResultSet.TYPE_SCROLL_SENSITIVE, ResultSet.CONCUR_UPDATABLE)
                 .executeQuery("SELECT * FROM T")) {
            same(ResultSet.CONCUR_UPDATABLE, rows.getConcurrency());
            rows.next();
            rows.deleteRow();
            rows.next();
            rows.updateString(2, "new");
            rows.updateRow();
            rows.refreshRow();
            same("new", rows.getString(2));
            rows.last();
            rows.first();
            same("new", rows.getString(2));
            rows.moveToInsertRow();
            rows.updateInt(1, 4);
            rows.insertRow();
        }
        same("2,new;3,c;4,null", query("SELECT * FROM T ORDER BY ID"));

        try (Statement statement = db.createStatement()) {
            statement.setCursorName("MINE");
            ResultSet rows = statement.executeQuery("SELECT * FROM T FOR UPDATE");
            while (rows.next()) run("UPDATE T SET ID = " + 10 * rows.getInt(1) + " WHERE CURRENT OF MINE");
        }
        same("20;30;40", query("SELECT ID FROM T ORDER BY ID"));
        try (ResultSet rows = db.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE)
                 .executeQuery("SELECT COUNT(*) FROM T")) {
            same(ResultSet.CONCUR_READ_ONLY, rows.getConcurrency());
        }
    }

    public void holding() throws Exception {
        fill();
        db.setAutoCommit(false);
        ResultSet held = db.createStatement().executeQuery("SELECT * FROM T");
        ResultSet unheld = db.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY,
            ResultSet.CLOSE_CURSORS_AT_COMMIT).executeQuery("SELECT * FROM T");
        db.commit();
        same(ROWS, text(held, "ID").split(";").length);
        fails("24000", () -> text(unheld));
    }
}
