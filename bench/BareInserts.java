import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The least that a program can do to insert the rows of the workload {@code inserts}, one commit each. Takes a SQLite
 * URL and the number of rows, and prints rows per second.
 */
public class BareInserts {
    public static void main(String[] arguments) throws SQLException {
        int rows = Integer.parseInt(arguments[1]);
        try (Connection connection = DriverManager.getConnection(arguments[0])) {
            PreparedStatement insert =
                    connection.prepareStatement("INSERT INTO inserted_rows (id, created_at, name) VALUES (?, ?, ?)");
            ThreadLocalRandom random = ThreadLocalRandom.current();
            char[] name = new char[20];
            long began = System.nanoTime();
            for (int row = 0; row < rows; row++) {
                for (int i = 0; i < name.length; i++) {
                    name[i] = (char) ('a' + random.nextInt(26));
                }
                insert.setString(1, new UUID(random.nextLong(), random.nextLong()).toString());
                insert.setLong(2, System.currentTimeMillis());
                insert.setString(3, new String(name));
                insert.executeUpdate();
            }
            System.out.println(rows * 1e9 / (System.nanoTime() - began));
        }
    }
}
