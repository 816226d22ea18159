import pandas
import sqlalchemy

engine = sqlalchemy.create_engine("postgresql+psycopg://")
inspector = sqlalchemy.inspect(engine)
print(sorted(inspector.get_table_names()), inspector.get_view_names(), inspector.get_enums())
for name in ("shop", "sale", "every_type"):
    print(inspector.get_columns(name), inspector.get_pk_constraint(name), inspector.get_table_comment(name), sep="\n")
    print(inspector.get_foreign_keys(name), inspector.get_indexes(name), inspector.get_unique_constraints(name), sep="\n")

tables = sqlalchemy.MetaData()
tables.reflect(engine)
sale, shop, every_type = (tables.tables[name] for name in ("sale", "shop", "every_type"))
with engine.begin() as connection:
    rows = [dict(row) for row in connection.execute(every_type.select().order_by("id")).mappings()]
    connection.execute(every_type.insert(), [{**rows[0], "id": number} for number in (3, 4)])
    print(connection.execute(every_type.select().order_by("id")).all())
    added = [{"shop_id": 2, "amount": 7.5}, {"shop_id": 1, "amount": 1}]
    print(connection.execute(sale.insert().returning(sale.c.id, sort_by_parameter_order=True), added).all())
try:
    with engine.begin() as connection:
        connection.execute(sale.insert().values(shop_id=9))
except sqlalchemy.exc.IntegrityError as error:
    print(error.orig.sqlstate)

totals = sqlalchemy.select(shop.c.name, sqlalchemy.func.sum(sale.c.amount).label("Total")).join_from(sale, shop)
frame = pandas.read_sql(totals.group_by(shop.c.name).order_by(shop.c.name), engine)
frame["seen"] = pandas.Timestamp("2024-02-29 01:02:03", tz="UTC")
for _ in range(2):
    frame.to_sql("totals", engine, if_exists="replace")
back = pandas.read_sql_table("totals", engine)
print(back.to_csv(), back.dtypes.to_dict())
