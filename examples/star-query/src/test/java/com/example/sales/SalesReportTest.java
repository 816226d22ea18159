package com.example.sales;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SalesReportTest {
    @Test
    void sumsOneYearByCountryAndCategory() throws SQLException, IOException {
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:mem:")) {
            SalesReport.load(connection);
            assertEquals(
                    List.of("Norway, coffee: 31.90", "Norway, tea: 37.00", "Peru, coffee: 15.95", "Peru, tea: 25.00"),
                    SalesReport.revenue(connection, 2024));
        }
    }
}
