import glob
import os

import pyodbc

driver = glob.glob("/usr/lib/*/odbc/psqlodbcw.so")[0]
settings = "Driver=" + driver + ";Server={PGHOST};Port={PGPORT};Database={PGDATABASE};Uid={PGUSER};Pwd={PGPASSWORD};"
for options in ("", "UseDeclareFetch=1;Fetch=2"):
    connection = pyodbc.connect(settings.format(**os.environ) + options)
    cursor = connection.cursor()
    print([(row.table_name, row.table_type) for row in cursor.tables(schema="public")])
    for table in ("sale", "every_type"):
        print([tuple(row)[2:9] for row in cursor.columns(table=table, schema="public")])
    print([tuple(row)[2:] for row in cursor.primaryKeys("sale", schema="public")])
    print([(row.pktable_name, row.fkcolumn_name) for row in cursor.foreignKeys(foreignTable="sale", foreignSchema="public")])
    print([(row.index_name, row.column_name) for row in cursor.statistics("sale", schema="public")])
    rows = cursor.execute("SELECT * FROM every_type ORDER BY id").fetchall()
    print(rows, [column[:2] for column in cursor.description])

    columns = "b, i2, i8, f4, f8, d, n, c, v, t, bin, dt, tm, ts"
    insert = f"INSERT INTO every_type ({columns}, id) VALUES ({'?, ' * 14}?)"
    print(cursor.execute(insert, *rows[0][1:15], len(rows) + 1).rowcount)
    try:
        cursor.execute("INSERT INTO shop VALUES (?, ?)", 1, "again")
    except pyodbc.IntegrityError as error:
        print(error.args[0])
    connection.commit()
    print(cursor.execute("SELECT * FROM every_type WHERE id > ? ORDER BY id", 2).fetchall())
    connection.close()
