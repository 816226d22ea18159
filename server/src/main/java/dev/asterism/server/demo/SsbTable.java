package dev.asterism.server.demo;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The tables of the Star Schema Benchmark, dimensions first. */
public enum SsbTable {
    CUSTOMER("""
            c_custkey INTEGER NOT NULL, c_name VARCHAR(25) NOT NULL, c_address VARCHAR(25) NOT NULL,
            c_city VARCHAR(10) NOT NULL, c_nation VARCHAR(15) NOT NULL, c_region VARCHAR(12) NOT NULL,
            c_phone VARCHAR(15) NOT NULL, c_mktsegment VARCHAR(10) NOT NULL""", "PRIMARY KEY (c_custkey)"),
    SUPPLIER("""
            s_suppkey INTEGER NOT NULL, s_name VARCHAR(25) NOT NULL, s_address VARCHAR(25) NOT NULL,
            s_city VARCHAR(10) NOT NULL, s_nation VARCHAR(15) NOT NULL, s_region VARCHAR(12) NOT NULL,
            s_phone VARCHAR(15) NOT NULL""", "PRIMARY KEY (s_suppkey)"),
    PART("""
            p_partkey INTEGER NOT NULL, p_name VARCHAR(22) NOT NULL, p_mfgr VARCHAR(6) NOT NULL,
            p_category VARCHAR(7) NOT NULL, p_brand1 VARCHAR(9) NOT NULL, p_color VARCHAR(11) NOT NULL,
            p_type VARCHAR(25) NOT NULL, p_size INTEGER NOT NULL, p_container VARCHAR(10) NOT NULL""", "PRIMARY KEY (p_partkey)"),
    DATE("""
            d_datekey INTEGER NOT NULL, d_date VARCHAR(18) NOT NULL, d_dayofweek VARCHAR(9) NOT NULL,
            d_month VARCHAR(9) NOT NULL, d_year INTEGER NOT NULL, d_yearmonthnum INTEGER NOT NULL,
            d_yearmonth VARCHAR(7) NOT NULL, d_daynuminweek INTEGER NOT NULL, d_daynuminmonth INTEGER NOT NULL,
            d_daynuminyear INTEGER NOT NULL, d_monthnuminyear INTEGER NOT NULL, d_weeknuminyear INTEGER NOT NULL,
            d_sellingseason VARCHAR(12) NOT NULL, d_lastdayinweekfl INTEGER NOT NULL,
            d_lastdayinmonthfl INTEGER NOT NULL, d_holidayfl INTEGER NOT NULL, d_weekdayfl INTEGER NOT NULL""", "PRIMARY KEY (d_datekey)"),
    LINEORDER("""
            lo_orderkey BIGINT NOT NULL, lo_linenumber INTEGER NOT NULL, lo_custkey INTEGER NOT NULL,
            lo_partkey INTEGER NOT NULL, lo_suppkey INTEGER NOT NULL, lo_orderdate INTEGER NOT NULL,
            lo_orderpriority VARCHAR(15) NOT NULL, lo_shippriority VARCHAR(1) NOT NULL, lo_quantity INTEGER NOT NULL,
            lo_extendedprice INTEGER NOT NULL, lo_ordtotalprice INTEGER NOT NULL, lo_discount INTEGER NOT NULL,
            lo_revenue INTEGER NOT NULL, lo_supplycost INTEGER NOT NULL, lo_tax INTEGER NOT NULL,
            lo_commitdate INTEGER NOT NULL, lo_shipmode VARCHAR(10) NOT NULL""", """
            PRIMARY KEY (lo_orderkey, lo_linenumber),
            FOREIGN KEY (lo_custkey) REFERENCES customer (c_custkey),
            FOREIGN KEY (lo_partkey) REFERENCES part (p_partkey),
            FOREIGN KEY (lo_suppkey) REFERENCES supplier (s_suppkey),
            FOREIGN KEY (lo_orderdate) REFERENCES date (d_datekey)""");

    private final String columns;
    private final String keys;

    SsbTable(String columns, String keys) {
        this.columns = columns;
        this.keys = keys;
    }

    public String tableName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The column definitions of its {@code CREATE TABLE}. */
    public String columns() {
        return columns;
    }

    /** Its primary and foreign keys, as table constraints. */
    public String keys() {
        return keys;
    }

    List<String> columnNames() {
        return Arrays.stream(columns.split(",\\s+"))
                .map(column -> column.substring(0, column.indexOf(' ')))
                .toList();
    }
}
