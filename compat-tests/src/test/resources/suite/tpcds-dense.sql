-- Only the first 39,200 demographics are generated, so every key is folded onto those.
UPDATE customer SET c_current_cdemo_sk = c_current_cdemo_sk % 39200 + 1;
UPDATE store_sales SET ss_cdemo_sk = ss_cdemo_sk % 39200 + 1;
UPDATE store_returns SET sr_cdemo_sk = sr_cdemo_sk % 39200 + 1;
UPDATE catalog_sales SET cs_bill_cdemo_sk = cs_bill_cdemo_sk % 39200 + 1, cs_ship_cdemo_sk = cs_ship_cdemo_sk % 39200 + 1;
UPDATE catalog_returns
SET cr_refunded_cdemo_sk = cr_refunded_cdemo_sk % 39200 + 1, cr_returning_cdemo_sk = cr_returning_cdemo_sk % 39200 + 1;
UPDATE web_sales SET ws_bill_cdemo_sk = ws_bill_cdemo_sk % 39200 + 1, ws_ship_cdemo_sk = ws_ship_cdemo_sk % 39200 + 1;
UPDATE web_returns
SET wr_refunded_cdemo_sk = wr_refunded_cdemo_sk % 39200 + 1, wr_returning_cdemo_sk = wr_returning_cdemo_sk % 39200 + 1;

-- Some orders ship from two warehouses.
UPDATE catalog_sales SET cs_warehouse_sk = 2 WHERE cs_item_sk % 10 = 0;
UPDATE web_sales SET ws_warehouse_sk = 2 WHERE ws_item_sk % 10 = 0;

-- A tenth of the addresses are near the stores, and half share ten counties.
UPDATE customer_address SET ca_county = 'County ' || ca_address_sk % 20 WHERE ca_address_sk % 2 = 1;
UPDATE customer_address SET ca_zip = '31904', ca_county = 'Williamson County', ca_state = 'TN' WHERE ca_address_sk % 10 = 0;
UPDATE customer SET c_birth_country = 'UNITED STATES' WHERE c_customer_sk % 4 = 0;

-- Two regular customers buy through every channel.
UPDATE store_sales SET ss_customer_sk = 1 + ss_ticket_number % 2 WHERE ss_ticket_number % 5 = 0;
UPDATE store_returns SET sr_customer_sk = 1 + sr_ticket_number % 2 WHERE sr_ticket_number % 5 = 0;
UPDATE catalog_sales SET cs_bill_customer_sk = 1 + cs_order_number % 2 WHERE cs_order_number % 5 = 0;
UPDATE web_sales SET ws_bill_customer_sk = 1 + ws_order_number % 2 WHERE ws_order_number % 5 = 0;

CHECKPOINT;
