import io

import psycopg2
import psycopg2.errors
import psycopg2.extras

connection = psycopg2.connect("")
cursor = connection.cursor()
cursor.execute("""
    SELECT table_name, column_name, data_type, is_nullable FROM information_schema.columns
    WHERE table_schema = 'public' AND table_name IN %s ORDER BY table_name, ordinal_position""", [("sale", "calendar")])
print(cursor.fetchall())


def read(number):
    cursor.execute("SELECT * FROM every_type WHERE id = %s", [number])
    return [bytes(value) if isinstance(value, memoryview) else value for value in cursor.fetchone()]


row = read(1)
print(row, read(2), [(column.name, column.precision, column.scale) for column in cursor.description])
row[18:20] = map(psycopg2.extras.Json, row[18:20])
psycopg2.extras.execute_values(cursor, "INSERT INTO every_type VALUES %s", [[3] + row[1:]])
print(cursor.rowcount, read(3))
cursor.copy_from(io.StringIO("2\t7.5\n"), "sale", columns=("shop_id", "amount"))
connection.commit()

try:
    cursor.execute("DELETE FROM sale; INSERT INTO shop (id) VALUES (3)")
except psycopg2.errors.NotNullViolation as error:
    print(error.pgcode, error.diag.table_name, error.diag.column_name, connection.get_transaction_status())
connection.rollback()

with connection.cursor("named") as named:
    named.itersize = 3
    named.execute("SELECT id, amount FROM sale ORDER BY id")
    print(list(named))
connection.close()
