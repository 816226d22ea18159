import psycopg
from psycopg.types.json import Json, Jsonb

with psycopg.connect() as connection:
    print(connection.execute("""
        SELECT conrelid::regclass::text, pg_get_constraintdef(oid) FROM pg_constraint
        WHERE connamespace = 'public'::regnamespace ORDER BY conname""").fetchall())
    for binary in (False, True):
        cursor = connection.execute("SELECT * FROM every_type ORDER BY id", binary=binary)
        print([(column.name, column.display_size, column.precision, column.scale) for column in cursor.description])
        print(cursor.fetchall())

    row = list(connection.execute("SELECT * FROM every_type WHERE id = %s", [1]).fetchone())
    row[18:20] = Json(row[18]), Jsonb(row[19])
    insert = "INSERT INTO every_type VALUES (" + ", ".join(["%s"] * len(row)) + ")"
    # This is a pipeline, of a statement that is prepared.
    connection.cursor().executemany(insert, [[number] + row[1:] for number in range(3, 12)])
    print(connection.execute("SELECT * FROM every_type WHERE id = ANY(%s) ORDER BY id", [[3, 11]]).fetchall())

    with connection.cursor().copy("COPY sale (shop_id, amount) FROM STDIN") as copy:
        copy.write_row((2, 7.5))
    with connection.cursor().copy("COPY (SELECT id, amount FROM sale ORDER BY id) TO STDOUT (FORMAT binary)") as copy:
        copy.set_types(["int8", "numeric"])
        print(list(copy.rows()))
    with connection.cursor("named") as cursor:
        cursor.execute("SELECT id FROM sale WHERE id > %s ORDER BY id", [1])
        print(cursor.fetchmany(2), cursor.fetchall())

    try:
        with connection.transaction():
            connection.execute("INSERT INTO shop VALUES (%s, %s)", [1, "again"])
    except psycopg.errors.UniqueViolation as error:
        print(error.sqlstate, error.diag.table_name, error.diag.constraint_name)
    connection.commit()
    connection.execute("DELETE FROM sale")
    connection.rollback()
    print(connection.execute("SELECT * FROM takings ORDER BY name").fetchall())
