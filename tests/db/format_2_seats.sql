-- More of format 2, with the same secret key: seats that were freed, claimed, left and retyped. Never edit it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE counted (
	code TEXT NOT NULL, 
	browser TEXT NOT NULL, 
	PRIMARY KEY (code, browser), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "counted" VALUES('F1B4X4WGCZ','host');
CREATE TABLE deleted (
	code TEXT NOT NULL, 
	deleted_at DOUBLE NOT NULL, 
	PRIMARY KEY (code)
);
CREATE TABLE facts (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('key_fingerprint','05847a773d9a38063929921edf7c40243470d9d731b0929c9526360779e60be9');
CREATE TABLE games (
	code TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	setup TEXT NOT NULL, 
	log TEXT NOT NULL, 
	winners TEXT, "match" INTEGER, result TEXT, finished_at DOUBLE, 
	PRIMARY KEY (code, number), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('CDTSGDVVYK',1,'{"rules":{"boxes":9,"one_die":"never","practice":"","scoring":"sum","together":true,"everyone_plays":true},"entrants":[[0,"Ann",null,"ann",false,false,false],[1,"Ben",null,"ben",false,false,false],[2,"Cy",null,"cy",true,false,false]],"match":[["rounds",3],1,[0,1,2],1,[],[]],"together":true,"discreet":false}','[["together",[0,1,2]],["roll",[0,1,1]],["shut",[0,2]],["roll",[0,1,1]],["roll",[1,1,1]],["shut",[1,2]],["roll",[1,4,4]],["shut",[1,8]],["roll",[1,1,1]],["roll",[2,1,1]],["shut",[2,2]],["roll",[2,4,5]],["shut",[2,9]],["roll",[2,1,1]]]','["Cy"]',1,'[[2],[43,35,34],[],[]]',1.80000000006699514389e+09);
INSERT INTO "games" VALUES('CDTSGDVVYK',2,'{"rules":{"boxes":9,"one_die":"never","practice":"","scoring":"sum","together":true,"everyone_plays":true},"entrants":[[0,"Ann",null,"ann",false,false,false],[1,"Ben",null,null,false,false,false],[2,"Cy",null,"cy",true,false,false],[3,"Ann (2)",null,"ann-2",false,true,false]],"match":[["rounds",3],1,[1,2,0],2,[43,35,34],[]],"together":true,"discreet":false}','[["together",[0,1]],["join",[3]]]',NULL,1,NULL,NULL);
INSERT INTO "games" VALUES('H1H3PQ3278',1,'{"rules":{},"entrants":[[0,"Ada",null,"host",false,false,false],[1,"Bo",null,"host",false,false,false]],"match":null,"together":false,"discreet":false}','[["grid",[5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5]],["first",[0]],["take",[24]],["take",[23]],["take",[22]],["take",[21]],["take",[20]]]','["Bo"]',NULL,'[[1],[null,null],[],[]]',1.80000000010299253463e+09);
INSERT INTO "games" VALUES('H1H3PQ3278',2,'{"rules":{},"entrants":[[0,"Di",null,"host",false,false,false],[1,"Ed",null,"host",false,false,false]],"match":null,"together":false,"discreet":false}','[["grid",[5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5]],["first",[0]],["take",[24]],["take",[23]],["take",[22]],["take",[21]],["take",[20]]]','["Ed"]',NULL,'[[1],[null,null],[],[]]',1.80000000012399101259e+09);
INSERT INTO "games" VALUES('F1B4X4WGCZ',1,'{"rules":{},"entrants":[[0,"Player 1",null,"host",false,false,false],[1,"Tricky Robot","medium",null,false,false,false]],"match":null,"together":false,"discreet":false}','[["grid",[5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5]],["first",[0]],["take",[24]],["take",[13]],["take",[23]],["take",[17]],["take",[22]]]','["Tricky Robot"]',NULL,'[[1],[null,null],[],[]]',1800000000.13899);
INSERT INTO "games" VALUES('F1B4X4WGCZ',2,'{"rules":{},"entrants":[[0,"Player 1",null,"host",false,false,false],[1,"Tricky Robot","medium",null,false,false,false]],"match":null,"together":false,"discreet":false}','[["grid",[4,4,3,4,3,5,2,5,2,3,2,1,5,3,5,5,2,3,1,1,3,4,5,1,3]],["first",[0]]]',NULL,NULL,NULL,NULL);
CREATE TABLE members (
	browser TEXT NOT NULL, 
	code TEXT NOT NULL, 
	PRIMARY KEY (browser, code), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "members" VALUES('host','CDTSGDVVYK');
INSERT INTO "members" VALUES('ann','CDTSGDVVYK');
INSERT INTO "members" VALUES('ann-2','CDTSGDVVYK');
INSERT INTO "members" VALUES('host','H1H3PQ3278');
INSERT INTO "members" VALUES('host','F1B4X4WGCZ');
CREATE TABLE progress (
	browser TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	state TEXT NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	PRIMARY KEY (browser, topic)
);
INSERT INTO "progress" VALUES('ann','shut-the-box 9 never sum','{"games":1,"wins":1,"total":43,"best":43,"details":[[[null,0],[[2,2],[2]]]]}',1.80000000006299543378e+09);
INSERT INTO "progress" VALUES('ben','shut-the-box 9 never sum','{"games":1,"wins":1,"total":35,"best":35,"details":[[[null,0],[[2,2],[2,8],[2]]]]}',1.80000000006299543378e+09);
INSERT INTO "progress" VALUES('cy','shut-the-box 9 never sum','{"games":1,"wins":1,"total":34,"best":34,"details":[[[null,0],[[2,2],[2,9],[2]]]]}',1.80000000006299543378e+09);
INSERT INTO "progress" VALUES('host','pontoon medium','{"games":1,"wins":0,"total":0,"best":null,"details":[]}',1800000000.13899);
CREATE TABLE tables (
	code TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	game_number INTEGER, 
	state TEXT NOT NULL, 
	status TEXT NOT NULL, 
	waiting_for TEXT, milestone TEXT, 
	PRIMARY KEY (code)
);
INSERT INTO "tables" VALUES('CDTSGDVVYK','shut-the-box',22,1.80000000008199405668e+09,2,'{"host":"host","next_seat_id":4,"hints":true,"together":true,"discreet":false,"inviting":true,"games_begun":2,"computers_from":1,"waiting_since":1800000000.081994,"rules":{"boxes":9,"one_die":"never","practice":"","scoring":"sum","together":false,"everyone_plays":false},"seats":[[0,"Ann","ann",null,false,22,"ann-2",0,0,[0,0,null],[],[8,1800000000.0309978]],[1,"Ben","host",null,true,21,null,0,0,[0,0,null],[],[13,1800000000.0469966]],[3,"Ann (2)","ann-2",null,false,22,null,0,0,[0,0,null],[],[0,0]]],"removed":[],"notices":[["ben","moved"]],"cleared":[20,1800000000.0719948],"milestone":[22,1800000000.081994],"plan":["rounds",3],"undoable":null}','playing','ann ann-2','m22-1800000000.081994');
INSERT INTO "tables" VALUES('H1H3PQ3278','pontoon',12,1.80000000012399101259e+09,2,'{"host":"host","next_seat_id":2,"hints":true,"together":false,"discreet":false,"inviting":false,"games_begun":2,"computers_from":7,"waiting_since":1800000000.123991,"rules":{},"seats":[[0,"Di","host",null,false,0,null,0,0,[0,0,null],[],[12,1800000000.123991]],[1,"Ed","host",null,false,0,null,2,0,[0,0,null],[],[12,1800000000.123991]]],"removed":[],"notices":[],"cleared":[7,1800000000.1079922],"milestone":[12,1800000000.123991],"plan":["single",1],"undoable":{"place":0,"entries":6}}','over','','m12-1800000000.123991');
INSERT INTO "tables" VALUES('F1B4X4WGCZ','pontoon',5,1.80000000014198970792e+09,2,'{"host":"host","next_seat_id":2,"hints":true,"together":false,"discreet":false,"inviting":false,"games_begun":2,"computers_from":2,"waiting_since":1800000000.1419897,"rules":{},"seats":[[0,"Player 1","host",null,false,0,null,0,0,[0,0,null],[],[4,1800000000.13899]],[1,"Tricky Robot",null,"medium",false,0,null,1,0,[0,0,null],[],[4,1800000000.13899]]],"removed":[],"notices":[],"cleared":[5,1800000000.1419897],"milestone":[5,1800000000.1419897],"plan":["single",1],"undoable":null}','playing','host','m5-1800000000.141990');
CREATE INDEX members_by_code ON members (code);
CREATE INDEX counted_by_browser ON counted (browser);
COMMIT;
