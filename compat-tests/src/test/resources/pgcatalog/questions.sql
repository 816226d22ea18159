-- Grafana: the version, extensions, and the tables and columns on the search path
SELECT current_setting('server_version_num')::int / 10000, (SELECT count(*) FROM pg_extension WHERE extname = 'timescaledb');
SELECT parse_ident('Sales."Receipt"'), (parse_ident('a.b'))[2], array_length(parse_ident('f(x)', false), 1);
SELECT quote_ident(column_name), data_type FROM information_schema.columns
WHERE quote_ident(table_name) = 'shop' AND quote_ident(table_schema) IN (
    SELECT trim(path[place]) FROM string_to_array(current_setting('search_path'), ',') path,
        generate_series(array_lower(path, 1), array_upper(path, 1)) place) ORDER BY ordinal_position;

-- Metabase: tables with comments and privileges, fields, enums and foreign keys
SELECT nspname, c.relname, relkind, description, s.relid IS NOT NULL, has_table_privilege(c.oid, 'SELECT'),
    has_any_column_privilege(current_user, format('%I.%I', nspname, c.relname), 'UPDATE'), has_schema_privilege(n.oid, 'USAGE')
FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
LEFT JOIN pg_description ON objoid = c.oid AND objsubid = 0 AND classoid = 'pg_class'::regclass
LEFT JOIN pg_stat_user_tables s ON s.schemaname = nspname AND s.relname = c.relname
WHERE nspname !~ '^pg_' AND nspname <> 'information_schema' AND relkind IN ('r', 'v', 'm') ORDER BY 1, 2;
SELECT table_name, column_name, udt_schema, udt_name, is_nullable, is_identity, is_generated, identity_start, identity_maximum, is_updatable,
    character_octet_length, domain_name, col_description(format('%I.%I', table_schema, table_name)::regclass::oid, ordinal_position)
FROM information_schema.columns WHERE table_name IN ('shop', 'Receipt') ORDER BY 1, ordinal_position;
SELECT nspname, typname FROM pg_type t JOIN pg_namespace n ON n.oid = typnamespace WHERE t.oid IN (SELECT enumtypid FROM pg_enum);
SELECT child.relname, own.attname, parent.relname, other.attname FROM pg_constraint
JOIN pg_class child ON child.oid = conrelid JOIN pg_class parent ON parent.oid = confrelid
JOIN pg_attribute own ON own.attrelid = conrelid AND own.attnum = ANY (conkey)
JOIN pg_attribute other ON other.attrelid = confrelid AND other.attnum = ANY (confkey) WHERE contype = 'f'::char;
SELECT indexrelid::regclass::text, (information_schema._pg_expandarray(indkey)).n, pg_get_indexdef(indexrelid, 1, false), pg_get_expr(indpred, indrelid)
FROM pg_index WHERE indrelid = 'sales."Receipt"'::regclass ORDER BY 1, 2;
SELECT schemaname, tablename FROM pg_tables WHERE schemaname IN ('public', 'sales')
UNION ALL SELECT schemaname, viewname FROM pg_views WHERE schemaname = 'public'
UNION ALL SELECT schemaname, matviewname FROM pg_matviews WHERE ispopulated ORDER BY 1, 2;

-- Npgsql: every type with its element, enum labels, and the facts of a result's columns
SELECT t.typname, t.typtype, t.typnotnull, t.typlen, t.typcategory, p.proname, e.typname, b.typname, r.rngsubtype
FROM pg_type t LEFT JOIN pg_proc p ON p.oid = t.typreceive LEFT JOIN pg_type e ON e.oid = t.typelem
LEFT JOIN pg_type b ON b.oid = t.typbasetype LEFT JOIN pg_range r ON rngtypid = t.oid LEFT JOIN pg_class c ON c.oid = t.typrelid
WHERE t.typname IN ('bool', '_int4', 'text', '_text', 'name', 'numeric', 'timestamptz', 'jsonb', 'uuid', 'int2vector', 'record', '_record',
    'void', 'oid', 'mood', '_mood', 'units') ORDER BY 1;
SELECT enumlabel, enumsortorder FROM pg_enum WHERE enumtypid = 'sales.mood'::regtype ORDER BY 2;
SELECT attname, attnum, attnotnull, attidentity <> '', atttypmod, (SELECT pg_get_expr(adbin, attrelid) FROM pg_attrdef WHERE adrelid = attrelid AND adnum = attnum),
    EXISTS (SELECT * FROM pg_index WHERE indrelid = attrelid AND indisprimary AND attnum = ANY (indkey)),
    EXISTS (SELECT * FROM pg_index WHERE indrelid = attrelid AND indisunique AND indnkeyatts = 2 AND attnum = indkey[0])
FROM pg_attribute WHERE attrelid = 'shop'::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum;
SELECT pg_column_is_updatable('shop', 2::smallint, false), pg_column_is_updatable('visits', 1::smallint, false), pg_relation_is_updatable('shop', false);
SELECT character_set_name, character_repertoire FROM information_schema.character_sets;
SELECT constraint_name, table_name, column_name FROM information_schema.constraint_column_usage WHERE table_name IN ('shop', 'Receipt') ORDER BY 1, 3;

-- DBeaver: whole rows of the catalog, definitions, dependencies, privileges and the session
SELECT relname, relkind, relnatts, relchecks, relhasindex, relhastriggers, relpersistence, relispopulated, pg_get_partkeydef(oid), pg_get_expr(relpartbound, oid)
FROM (SELECT c.* FROM pg_class c) c WHERE relnamespace IN ('public'::regnamespace, 'sales'::regnamespace) ORDER BY 1;
SELECT attname, format_type(atttypid, atttypmod), attlen, attndims, atthasdef, attgenerated, attstorage, attcollation, attacl
FROM pg_attribute WHERE attrelid IN ('shop'::regclass, 'sales."Receipt"'::regclass) AND attnum > 0 ORDER BY attrelid::regclass::text, attnum;
SELECT conname, contype, conkey, confkey, confdeltype, confupdtype, conindid::regclass, CASE WHEN contype <> 'c' THEN pg_get_constraintdef(oid) END
FROM pg_constraint WHERE connamespace IN ('public'::regnamespace, 'sales'::regnamespace) ORDER BY 1;
SELECT relname, indkey, indoption, indisunique, indisprimary, amname, pg_get_indexdef(indexrelid), pg_get_indexdef(indexrelid, 0, true)
FROM pg_index JOIN pg_class c ON c.oid = indexrelid JOIN pg_am am ON am.oid = relam WHERE relnamespace IN ('public'::regnamespace, 'sales'::regnamespace) ORDER BY 1;
SELECT p.oid::regprocedure, prokind, provolatile, proretset, pronargs, pronargdefaults, proargtypes, array_to_string(proargtypes::regtype[], ' '), proargnames,
    proargmodes, prorettype::regtype, lanname, pg_get_function_arguments(p.oid), pg_get_function_result(p.oid), obj_description(p.oid, 'pg_proc')
FROM pg_proc p JOIN pg_language l ON l.oid = prolang WHERE pronamespace = 'public'::regnamespace ORDER BY proname;
SELECT sequencename, data_type, start_value, increment_by, last_value, cycle FROM pg_sequences ORDER BY 1;
SELECT objid::regclass, refobjid::regclass, refobjsubid, deptype FROM pg_depend WHERE objid = 'shop_id_seq'::regclass AND refclassid = 'pg_class'::regclass;
SELECT DISTINCT ev_class::regclass::text, refobjid::regclass::text FROM pg_rewrite r JOIN pg_depend ON objid = r.oid AND classid = r.tableoid
WHERE ev_class IN ('towns'::regclass, 'visits'::regclass) AND deptype = 'n' AND refobjid <> ev_class ORDER BY 1;
SELECT privilege_type, is_grantable FROM pg_class, aclexplode(acldefault('r', relowner)) WHERE oid = 'shop'::regclass ORDER BY 1;
SELECT count(*) FROM (SELECT oid FROM pg_trigger WHERE NOT tgisinternal UNION ALL SELECT inhrelid FROM pg_inherits UNION ALL SELECT oid FROM pg_policy
    UNION ALL SELECT oid FROM pg_event_trigger UNION ALL SELECT oid FROM pg_foreign_server) AS nothing;
SELECT pg_encoding_to_char(encoding), datallowconn, datistemplate, spcname, pg_tablespace_location(t.oid), pg_database_size(d.oid) >= 0
FROM pg_database d JOIN pg_tablespace t ON t.oid = dattablespace WHERE datname = current_database();
SELECT rolsuper, rolcanlogin, pg_has_role(oid, 'USAGE') FROM pg_roles WHERE rolname = current_user;
SELECT setting FROM pg_settings WHERE name IN ('standard_conforming_strings', 'max_index_keys') ORDER BY name;
SELECT state, usename = current_user, datname = current_database(), backend_type FROM pg_stat_activity WHERE pid = pg_backend_pid();
SELECT word, catcode FROM pg_get_keywords() WHERE word IN ('select', 'abort') ORDER BY 1;
SELECT relname, has_table_privilege(oid, 'SELECT, INSERT'), pg_typeof(relkind), pg_typeof(oid), coalesce(pg_stat_get_numscans(oid), 0) >= 0
FROM pg_class WHERE relnamespace = 'public'::regnamespace ORDER BY 1;
SELECT (SELECT bool_and(has_type_privilege(oid, 'USAGE')) FROM pg_type), (SELECT bool_and(has_function_privilege(oid, 'EXECUTE')) FROM pg_proc),
    has_column_privilege('shop'::regclass, 2::smallint, 'UPDATE'), has_table_privilege(999999::oid, 'SELECT') IS NOT false;
SELECT collname FROM pg_collation WHERE oid IN (100, 950) ORDER BY oid;
SELECT pg_total_relation_size('shop') >= pg_relation_size('shop'), pg_size_pretty(10239::bigint), pg_size_pretty(10240::bigint), pg_size_pretty(123456789::bigint);
