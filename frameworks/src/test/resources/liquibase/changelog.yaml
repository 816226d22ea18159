databaseChangeLog:
  - changeSet:
      id: tables
      author: ada
      changes:
        - createTable:
            tableName: country
            columns:
              - column: {name: code, type: char(2), constraints: {primaryKey: true}}
              - column: {name: name, type: varchar(40), constraints: {nullable: false, unique: true}}
        - createTable:
            tableName: person
            remarks: Who buys
            columns:
              - column: {name: id, type: int, autoIncrement: true, constraints: {primaryKey: true}}
              - column: {name: name, type: varchar(20), defaultValue: nobody}
              - column: {name: country, type: char(2)}
              - column: {name: active, type: boolean, defaultValueBoolean: true}
              - column: {name: credit, type: "decimal(9,2)", defaultValueNumeric: 0}
              - column: {name: joined, type: datetime, defaultValueComputed: now()}
              - column: {name: seen, type: timestamp with time zone}
              - column: {name: token, type: uuid}
              - column: {name: photo, type: blob}
              - column: {name: notes, type: clob}
              - column: {name: weight, type: double}
              - column: {name: height, type: real}
              - column: {name: visits, type: bigint}
              - column: {name: wakes, type: time}
              - column: {name: extra, type: jsonb}
              - column: {name: tags, type: "text[]"}
              - column: {name: score, type: numeric}
              - column: {name: absence, type: interval}
        - addForeignKeyConstraint:
            {constraintName: lives_in, baseTableName: person, baseColumnNames: country,
             referencedTableName: country, referencedColumnNames: code, onDelete: CASCADE}
        - createIndex: {indexName: by_name, tableName: person, columns: [column: {name: name}]}
        - createSequence: {sequenceName: ticket, startValue: 10, incrementBy: 5}
  - changeSet:
      id: rows
      author: ada
      preConditions:
        - tableExists: {tableName: person}
        - columnExists: {tableName: person, columnName: token}
        - indexExists: {tableName: person, indexName: by_name}
        - primaryKeyExists: {tableName: person}
        - foreignKeyConstraintExists: {foreignKeyTableName: person, foreignKeyName: lives_in}
        - sequenceExists: {sequenceName: ticket}
        - not: [tableExists: {tableName: nowhere}]
      changes:
        - loadData: {tableName: country, file: countries.csv, relativeToChangelogFile: true}
        - loadUpdateData: {tableName: country, primaryKey: code, file: more-countries.csv, relativeToChangelogFile: true}
        - insert: {tableName: person, columns: [column: {name: name, value: Ada}, column: {name: country, value: it}]}
        - modifyDataType: {tableName: person, columnName: name, newDataType: varchar(60)}
  - changeSet:
      id: view
      author: ada
      dbms: asterism
      changes:
        - addColumn: {tableName: person, columns: [column: {name: born, type: date}]}
        - renameColumn: {tableName: person, oldColumnName: born, newColumnName: birthday}
        - addNotNullConstraint: {tableName: person, columnName: active}
        - createView: {viewName: italians, selectQuery: "SELECT name FROM person WHERE country = 'it'"}
