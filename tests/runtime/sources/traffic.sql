CREATE TABLE segments (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, chinese_name TEXT,
    start_km NUMERIC, end_km NUMERIC, lanes INTEGER
);
CREATE TABLE accidents (
    code TEXT PRIMARY KEY, name TEXT NOT NULL, occurred_on INTEGER NOT NULL REFERENCES segments,
    km NUMERIC, direction TEXT CHECK (direction IN ('northbound', 'southbound')),
    blocked_lanes INTEGER, heavy_truck BOOLEAN, injured INTEGER, hazardous_leak BOOLEAN,
    spread_to_other_side BOOLEAN, reported TIMESTAMP, driver_phone TEXT, claim NUMERIC
);
CREATE TABLE cameras (id INTEGER PRIMARY KEY, name TEXT NOT NULL, km NUMERIC, online BOOLEAN);
CREATE TABLE junctions (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, km NUMERIC, entrance BOOLEAN, "exit" BOOLEAN
);
CREATE TABLE rescue_stations (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL,
    eta_minutes INTEGER, heavy_towing BOOLEAN, available BOOLEAN
);
CREATE TABLE hospitals (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, eta_minutes INTEGER, trauma_care BOOLEAN
);
CREATE TABLE routes (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, capacity_per_hour INTEGER,
    status VARCHAR(20) CHECK (status IN ('available', 'under construction', 'closed'))
);
CREATE TABLE has_camera (
    segment INTEGER REFERENCES segments, camera INTEGER REFERENCES cameras,
    PRIMARY KEY (segment, camera)
);
CREATE TABLE has_junction (segment INTEGER REFERENCES segments, junction INTEGER REFERENCES junctions);
CREATE TABLE rescue_coverage (
    segment INTEGER REFERENCES segments, station INTEGER REFERENCES rescue_stations ON DELETE CASCADE
);
CREATE TABLE medical_coverage (segment INTEGER REFERENCES segments, hospital INTEGER REFERENCES hospitals);
CREATE TABLE diversion (segment INTEGER REFERENCES segments, route INTEGER REFERENCES routes);

INSERT INTO segments VALUES
    (1, 'Qingyun Expressway, km 42 to 58', '青云高速K42至K58路段', 42, 58, 4),
    (2, 'Qingyun Expressway, km 58 to 70', NULL, 58, 70, 2);
INSERT INTO accidents VALUES
    ('INC-QY-20260811-001', 'Heavy truck rollover', 1, 50.2, 'northbound', 3, true, 2, false, false,
        '2026-08-11 07:42:00', '555-0100', 12000.50),
    ('INC/2 100%', 'Shed load', 1, 44, 'southbound', 1, false, 0, false, false,
        '2026-08-12 18:00:00', '555-0101', 300.25),
    ('INC-3', 'Breakdown', 2, 60, NULL, 1, false, 0, false, false, NULL, NULL, NULL);
INSERT INTO cameras VALUES
    (1, 'Camera at km 49.8', 49.8, true), (2, 'Camera at km 51.0', 51.0, true),
    (3, 'Camera at km 56.8', 56.8, true);
INSERT INTO junctions VALUES
    (1, 'North Toll Station', 46, true, true), (2, 'South Interchange', 55.5, true, true),
    (3, 'Yunxi Junction', 60, true, true);
INSERT INTO rescue_stations VALUES
    (1, 'Yunxi Light Rescue Point', 6, false, true), (2, 'Qingyun Heavy Rescue Station', 8, true, true);
INSERT INTO hospitals VALUES (1, 'Yunxi Community Hospital', 7, false), (2, 'Qingyun Trauma Centre', 12, true);
INSERT INTO routes VALUES (1, 'G312 East Line', 1200, 'available'), (2, 'Yunxi Connector', NULL, 'under construction');
INSERT INTO has_camera VALUES (1, 1), (1, 2), (1, 3);
INSERT INTO has_junction VALUES (1, 1), (1, 2), (1, 3);
INSERT INTO rescue_coverage VALUES (1, 1), (1, 2);
INSERT INTO medical_coverage VALUES (1, 1), (1, 2);
INSERT INTO diversion VALUES (1, 1), (1, 2);
