-- A database of format 1, with the secret key "format-1". Never edit it: add another.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE facts (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('key_fingerprint','ca659f9085d27b8ad814e9d67e7ec563fc4ec5c267d9bcee88101682b6341280');
CREATE TABLE games (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	setup TEXT NOT NULL,
	log TEXT NOT NULL,
	winners TEXT,
	PRIMARY KEY (code, number),
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('50Z9WFSCKN',1,'{"rules":{},"entrants":[{"seat_id":0,"name":"Zo\u00eb \ud83c\udfb2","computer":null},{"seat_id":1,"name":"Perfect computer","computer":"perfect"}]}','[["grid",[2,3,1,4,4,2,1,1,1,4,5,3,1,2,5,5,3,3,2,1,3,2,1,3,3]],["first",[0]],["take",[24]],["take",[6]],["take",[23]],["take",[13]],["take",[22]],["take",[14]],["take",[21]],["take",[9]],["take",[20]]]','["Perfect computer"]');
INSERT INTO "games" VALUES('C357JY49CY',1,'{"rules":{},"entrants":[{"seat_id":0,"name":"Ann","computer":null},{"seat_id":1,"name":"\u0644\u064a\u0644\u0649","computer":null}]}','[["grid",[3,1,5,3,4,5,2,2,2,4,3,1,5,3,1,3,5,3,5,2,4,4,5,3,4]],["first",[1]],["take",[24]],["take",[23]],["take",[22]],["take",[21]],["take",[20]],["take",[19]]]','["\u0644\u064a\u0644\u0649"]');
INSERT INTO "games" VALUES('C357JY49CY',2,'{"rules":{},"entrants":[{"seat_id":0,"name":"Ann","computer":null},{"seat_id":1,"name":"\u0644\u064a\u0644\u0649","computer":null}]}','[["grid",[2,2,3,3,1,1,1,4,3,5,5,4,3,2,2,1,4,2,4,3,2,3,4,5,3]],["first",[0]],["take",[24]],["take",[23]],["take",[22]]]',NULL);
INSERT INTO "games" VALUES('FG69GZ11ED',1,'{"rules":{"boxes":12,"one_die":"high-shut"},"entrants":[{"seat_id":0,"name":"Ann","computer":null},{"seat_id":1,"name":"Highest computer","computer":"highest"},{"seat_id":2,"name":"Random computer","computer":"random"},{"seat_id":3,"name":"Perfect computer","computer":"perfect"}]}','[["order",[2,0,3,1]],["roll",[3,6]],["shut",[6,3]],["roll",[3,2]],["shut",[4,1]],["roll",[5,6]],["shut",[11]],["roll",[3,3]],["roll",[5,4]],["shut",[9]],["roll",[3,1]],["shut",[4]],["roll",[6,5]],["shut",[11]],["roll",[4,2]],["shut",[6]],["roll",[4,5]],["shut",[8,1]],["roll",[2,4]],["roll",[2,2]],["shut",[4]],["roll",[4,1]],["shut",[5]],["roll",[4,5]],["shut",[9]],["roll",[5,2]],["shut",[7]],["roll",[3,3]],["shut",[6]],["roll",[3,5]],["shut",[8]],["roll",[6,6]],["shut",[12]],["roll",[5,6]],["shut",[11]],["roll",[6,5]],["shut",[10,1]],["roll",[5]],["shut",[3,2]]]','["Perfect computer"]');
INSERT INTO "games" VALUES('8BSYYWGTEP',1,'{"rules":{"boxes":10,"one_die":"low-sum"},"entrants":[{"seat_id":0,"name":"Ann","computer":null},{"seat_id":1,"name":"Bo","computer":null}]}','[["order",[1,0]],["roll",[5,2]]]',NULL);
CREATE TABLE members (
	browser TEXT NOT NULL,
	code TEXT NOT NULL,
	PRIMARY KEY (browser, code),
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "members" VALUES('a90fdf995aed468fdbba84fc7d9351fe','50Z9WFSCKN');
INSERT INTO "members" VALUES('a90fdf995aed468fdbba84fc7d9351fe','C357JY49CY');
INSERT INTO "members" VALUES('b1632ea7f216f5c5aa1ea7b6e9775586','C357JY49CY');
INSERT INTO "members" VALUES('a90fdf995aed468fdbba84fc7d9351fe','FG69GZ11ED');
INSERT INTO "members" VALUES('a90fdf995aed468fdbba84fc7d9351fe','8BSYYWGTEP');
INSERT INTO "members" VALUES('a90fdf995aed468fdbba84fc7d9351fe','V1V8JHEEN8');
INSERT INTO "members" VALUES('b1632ea7f216f5c5aa1ea7b6e9775586','V1V8JHEEN8');
CREATE TABLE tables (
	code TEXT NOT NULL,
	kind TEXT NOT NULL,
	version INTEGER NOT NULL,
	changed_at DOUBLE NOT NULL,
	game_number INTEGER,
	state TEXT NOT NULL,
	status TEXT NOT NULL,
	waiting_for TEXT,
	PRIMARY KEY (code)
);
INSERT INTO "tables" VALUES('50Z9WFSCKN','pontoon',6,1.80000000001099920267e+09,1,'{"rules":{},"host":"a90fdf995aed468fdbba84fc7d9351fe","seats":[{"id":0,"name":"Zo\u00eb \ud83c\udfb2","browser":"a90fdf995aed468fdbba84fc7d9351fe","computer":null,"wins":0,"freed":false,"since":0},{"id":1,"name":"Perfect computer","browser":null,"computer":"perfect","wins":1,"freed":false,"since":0}],"next_seat_id":2,"hints":true,"practice":false,"inviting":false,"removed":[],"games_begun":1,"flipped":[],"computers_from":11,"waiting_since":1800000000.0109992,"board_version":6}','over',NULL);
INSERT INTO "tables" VALUES('C357JY49CY','pontoon',13,1.80000000005899572375e+09,2,'{"rules":{},"host":"a90fdf995aed468fdbba84fc7d9351fe","seats":[{"id":0,"name":"Ann","browser":"a90fdf995aed468fdbba84fc7d9351fe","computer":null,"wins":0,"freed":false,"since":0},{"id":1,"name":"\u0644\u064a\u0644\u0649","browser":"b1632ea7f216f5c5aa1ea7b6e9775586","computer":null,"wins":1,"freed":false,"since":2}],"next_seat_id":2,"hints":true,"practice":false,"inviting":true,"removed":[],"games_begun":2,"flipped":[],"computers_from":5,"waiting_since":1800000000.0589957,"board_version":13}','playing','b1632ea7f216f5c5aa1ea7b6e9775586');
INSERT INTO "tables" VALUES('FG69GZ11ED','shut-the-box',13,1.80000000008599376679e+09,1,'{"rules":{"boxes":12,"one_die":"high-shut"},"host":"a90fdf995aed468fdbba84fc7d9351fe","seats":[{"id":0,"name":"Ann","browser":"a90fdf995aed468fdbba84fc7d9351fe","computer":null,"wins":0,"freed":false,"since":0},{"id":1,"name":"Highest computer","browser":null,"computer":"highest","wins":0,"freed":false,"since":0},{"id":2,"name":"Random computer","browser":null,"computer":"random","wins":0,"freed":false,"since":0},{"id":3,"name":"Perfect computer","browser":null,"computer":"perfect","wins":1,"freed":false,"since":0}],"next_seat_id":4,"hints":true,"practice":false,"inviting":false,"removed":[],"games_begun":1,"flipped":[],"computers_from":19,"waiting_since":1800000000.0859938,"board_version":13}','over',NULL);
INSERT INTO "tables" VALUES('8BSYYWGTEP','shut-the-box',7,1.80000000010299253463e+09,1,'{"rules":{"boxes":10,"one_die":"low-sum"},"host":"a90fdf995aed468fdbba84fc7d9351fe","seats":[{"id":0,"name":"Ann","browser":"a90fdf995aed468fdbba84fc7d9351fe","computer":null,"wins":0,"freed":false,"since":0},{"id":1,"name":"Bo","browser":"a90fdf995aed468fdbba84fc7d9351fe","computer":null,"wins":0,"freed":true,"since":4}],"next_seat_id":3,"hints":false,"practice":true,"inviting":true,"removed":["0854cf0598b442d1f70513fe237bf116"],"games_begun":1,"flipped":[1],"computers_from":2,"waiting_since":1800000000.1009927,"board_version":7}','playing','a90fdf995aed468fdbba84fc7d9351fe');
INSERT INTO "tables" VALUES('V1V8JHEEN8','shut-the-box',2,1.8000000001089920998e+09,NULL,'{"rules":{"boxes":9,"one_die":"never"},"host":"a90fdf995aed468fdbba84fc7d9351fe","seats":[{"id":0,"name":"Gus","browser":"b1632ea7f216f5c5aa1ea7b6e9775586","computer":null,"wins":0,"freed":false,"since":2}],"next_seat_id":1,"hints":true,"practice":false,"inviting":true,"removed":[],"games_begun":0,"flipped":[],"computers_from":0,"waiting_since":1800000000.108992,"board_version":1}','ready',NULL);
CREATE INDEX members_by_code ON members (code);
COMMIT;
