const { Client } = require('pg');
const Cursor = require('pg-cursor');

const show = (value) => console.log(JSON.stringify(value));

async function main() {
  const client = new Client();
  await client.connect();
  const query = (text, ...values) => client.query(text, values);

  show((await query(`
    SELECT relname, attname, format_type(atttypid, atttypmod) AS type, attnotnull
    FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
    WHERE relname = ANY ($1) AND attnum > 0 ORDER BY relname, attnum`, ['sale', 'shop'])).rows);
  const { rows } = await query('SELECT * FROM every_type ORDER BY id');
  show(rows);

  const values = Object.values({ ...rows[0], id: 3 });
  const places = values.map((_, place) => `$${place + 1}`);
  const added = await query(`INSERT INTO every_type VALUES (${places}) RETURNING *`, ...values);
  show([added.command, added.rowCount, added.rows]);
  for (const id of [1, 2]) {
    show((await client.query({ name: 'shop', text: 'SELECT name AS ShopName FROM shop WHERE id = $1', values: [id] })).rows);
  }

  const cursor = client.query(new Cursor('SELECT id, amount FROM sale ORDER BY id'));
  show([await cursor.read(2), await cursor.read(2)]);
  await cursor.close();

  await query('BEGIN');
  await query('DELETE FROM sale');
  await query('INSERT INTO shop VALUES ($1, $2)', 3, 'Bath').catch((error) => show([error.code, error.constraint]));
  await query('SELECT 1').catch((error) => show(error.code));
  show((await query('COMMIT')).command);
  show((await query('SELECT * FROM takings ORDER BY name')).rows);
  await client.end();
}

main();
