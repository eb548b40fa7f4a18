-- Stands in for the operator's database: 25 squares, 2 countries, 1,008 intervals of ten minutes.
-- The centre is busiest by day, and the north-east in the evening and at night.
-- Each connection runs this. The first fills the table, and any other waits for it.
SET LOCK_TIMEOUT 60000;
CREATE TABLE IF NOT EXISTS activity (
  square_id INT, time_interval BIGINT, country_code INT,
  sms_in DECIMAL(9,3), sms_out DECIMAL(9,3), call_in DECIMAL(9,3), call_out DECIMAL(9,3),
  inet_traffic DECIMAL(9,3),
  PRIMARY KEY (time_interval, square_id, country_code));
MERGE INTO activity
SELECT square, 1385852400000 + 600000 * step, country,
  CASE WHEN MOD(noise, 3) > 0 THEN busy * MOD(noise, 97) / 1000.0 END,
  CASE WHEN MOD(noise, 5) > 1 THEN busy * MOD(noise, 89) / 1000.0 END,
  CASE WHEN MOD(noise, 7) > 2 THEN busy * MOD(noise, 83) / 1000.0 END,
  CASE WHEN MOD(noise, 11) > 3 THEN busy * MOD(noise, 79) / 1000.0 END,
  CASE WHEN country = 39 THEN busy * MOD(noise, 997) / 1000.0 END
FROM (
  SELECT 1 + MOD(n / 2, 25) square, n / 50 step, 33 + 6 * MOD(n, 2) country,
    (80 - ABS(MOD(n / 50 + 132, 144) - 72)) * CASE WHEN MOD(n / 50, 144) BETWEEN 36 AND 107
      THEN 10 - 2 * (ABS(east - 2) + ABS(north - 2)) ELSE 1 + east + north END busy,
    MOD(n * n * 7919, 1000003) noise
  FROM (SELECT n, MOD(n / 2, 5) east, MOD(n / 10, 5) north
    FROM SYSTEM_RANGE(0, CASE WHEN EXISTS (SELECT 1 FROM activity) THEN -1 ELSE 50399 END) numbers(n)));
