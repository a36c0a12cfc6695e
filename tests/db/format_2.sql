-- A database of format 2, with the secret key "format-2-format-2". Never edit it: add another.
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
CREATE TABLE deleted (
	code TEXT NOT NULL,
	deleted_at DOUBLE NOT NULL,
	PRIMARY KEY (code)
);
INSERT INTO "deleted" VALUES('95XPE5F98N',1.80000000016998767853e+09);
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
INSERT INTO "games" VALUES('DN9JX8FCRP',1,'{"rules":{"boxes":9,"one_die":"never","practice":"","scoring":"count","together":false,"everyone_plays":true},"entrants":[[0,"Zo\u00eb \ud83c\udfb2",null,"host",false,false,false],[1,"Expert Robot","perfect",null,false,false,false]],"match":[["rounds",3],1,[0,1],1,[],[]],"together":false,"discreet":false}','[["order",[0,1]],["roll",[2,1]],["shut",[3]],["roll",[4,2]],["shut",[6]],["roll",[5,2]],["shut",[7]],["roll",[4,4]],["shut",[8]],["roll",[2,5]],["shut",[5,2]],["roll",[4,1]],["shut",[4,1]],["roll",[5,5]],["roll",[2,2]],["shut",[4]],["roll",[6,5]],["shut",[9,2]],["roll",[5,5]],["shut",[7,3]],["roll",[1,5]],["shut",[5,1]],["roll",[3,6]]]','["Zo\u00eb \ud83c\udfb2"]',1,'[[0],[1,2],[],[]]',1.80000000004899644856e+09);
INSERT INTO "games" VALUES('DN9JX8FCRP',2,'{"rules":{"boxes":9,"one_die":"never","practice":"","scoring":"count","together":false,"everyone_plays":true},"entrants":[[0,"Zo\u00eb \ud83c\udfb2",null,"host",false,false,false],[1,"Expert Robot","perfect",null,false,false,false]],"match":[["rounds",3],1,[1,0],2,[1,2],[]],"together":false,"discreet":false}','[["order",[1,0]],["roll",[5,4]],["shut",[9]],["roll",[1,5]],["shut",[6]],["roll",[5,5]],["shut",[7,3]],["roll",[2,1]],["shut",[2,1]],["roll",[6,1]],["roll",[4,5]]]',NULL,1,NULL,NULL);
INSERT INTO "games" VALUES('DN9JX8FCRP',3,'{"rules":{"boxes":9,"one_die":"never","practice":"","scoring":"count","together":false,"everyone_plays":true},"entrants":[[0,"Zo\u00eb \ud83c\udfb2",null,"host",false,false,false],[1,"Expert Robot","perfect",null,false,false,false]],"match":[["rounds",3],1,[1,0],2,[1,2],[]],"together":false,"discreet":false}','[["order",[1,0]],["roll",[1,4]],["shut",[5]],["roll",[6,2]],["shut",[8]],["roll",[5,4]],["shut",[9]],["roll",[4,1]],["shut",[4,1]],["roll",[6,1]],["shut",[7]],["roll",[5,5]]]',NULL,1,NULL,NULL);
INSERT INTO "games" VALUES('JNRMNTH1N1',1,'{"rules":{},"entrants":[[0,"Ada",null,"host",false,false,false],[1,"\u0644\u064a\u0644\u0649",null,"host",false,false,false]],"match":null,"together":false,"discreet":false}','[["grid",[1,2,3,4,5,1,2,3,4,5,1,2,3,4,5,1,2,3,4,5,1,2,3,4,5]],["first",[0]],["take",[24]],["undo",[1]],["take",[24]],["take",[23]],["take",[22]],["take",[21]],["take",[20]],["take",[19]],["take",[18]]]','["\u0644\u064a\u0644\u0649"]',NULL,'[[1],[null,null],[],[]]',1.80000000009599304198e+09);
INSERT INTO "games" VALUES('JNRMNTH1N1',2,'{"rules":{},"entrants":[[0,"Ada",null,"host",false,false,false],[1,"\u0644\u064a\u0644\u0649",null,"host",false,false,false]],"match":null,"together":false,"discreet":false}','[["grid",[5,4,4,2,2,2,5,4,1,1,2,5,1,3,1,3,4,5,4,4,4,5,4,2,3]],["first",[0]],["take",[24]]]',NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES('N10GN2XYRF',1,'{"rules":{"boxes":9,"one_die":"never","practice":"sums","scoring":"sum","together":true,"everyone_plays":true},"entrants":[[0,"Ann",null,"ann",false,false,false],[1,"Ben",null,"ben",false,false,false]],"match":[["rounds",2],1,[0,1],1,[],[]],"together":true,"discreet":true}','[["together",[0,1]],["roll",[0,4,5]],["miss",[0,8]],["shut",[0,4,3,2]],["roll",[0,1,1]],["stuck",[0]],["halt",[1]]]','["Ann"]',1,'[[0],[36,45],[],[1]]',1.80000000014998912806e+09);
INSERT INTO "games" VALUES('N10GN2XYRF',2,'{"rules":{"boxes":9,"one_die":"never","practice":"sums","scoring":"sum","together":true,"everyone_plays":true},"entrants":[[0,"Ann",null,"ann",false,false,false],[1,"Ben",null,"ben",false,false,false]],"match":[["rounds",2],1,[1,0],2,[36,45],[]],"together":true,"discreet":true}','[["together",[0,1]]]',NULL,1,NULL,NULL);
CREATE TABLE members (
	browser TEXT NOT NULL,
	code TEXT NOT NULL,
	PRIMARY KEY (browser, code),
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "members" VALUES('host','DN9JX8FCRP');
INSERT INTO "members" VALUES('host','JNRMNTH1N1');
INSERT INTO "members" VALUES('host','N10GN2XYRF');
INSERT INTO "members" VALUES('ann','N10GN2XYRF');
INSERT INTO "members" VALUES('ben','N10GN2XYRF');
CREATE TABLE progress (
	browser TEXT NOT NULL,
	topic TEXT NOT NULL,
	state TEXT NOT NULL,
	changed_at DOUBLE NOT NULL,
	PRIMARY KEY (browser, topic)
);
INSERT INTO "progress" VALUES('host','shut-the-box 9 never count','{"games":1,"wins":1,"total":1,"best":1,"details":[[[null,0],[[2,3],[2,6],[2,7],[2,8],[2,5,2],[2,4,1],[2]]]]}',1.80000000004899644856e+09);
INSERT INTO "progress" VALUES('ann','shut-the-box 9 never sum','{"games":1,"wins":1,"total":36,"best":36,"details":[[[null,0],[[2,4,3,2],[2]]]]}',1.80000000014998912806e+09);
INSERT INTO "progress" VALUES('ann','puzzles','{"tried":1,"solved":0,"steps":{"pontoon":0},"latest":{"game=pontoon&free=5,6,5,0,5&total=14":"1"},"day":0,"daily":{},"run":0,"run_day":0}',1.80000000016098833082e+09);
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
INSERT INTO "tables" VALUES('DN9JX8FCRP','shut-the-box',20,1.80000000006199550621e+09,3,'{"host":"host","next_seat_id":2,"hints":true,"together":false,"discreet":false,"inviting":false,"games_begun":3,"computers_from":1,"waiting_since":1800000000.0619955,"rules":{"boxes":9,"one_die":"never","practice":"","scoring":"count","together":false,"everyone_plays":false},"seats":[[0,"Zo\u00eb \ud83c\udfb2","host",null,false,0,null,1,0,[0,0,null],[],[19,1800000000.0589957]],[1,"Expert Robot",null,"perfect",false,0,null,0,0,[0,0,null],[],[18,1800000000.055996]]],"removed":[],"notices":[],"cleared":[20,1800000000.0619955],"milestone":[20,1800000000.0619955],"plan":["rounds",3],"undoable":{"number":2,"pending":[[0,[4]]]}}','playing','host','m20-1800000000.061996');
INSERT INTO "tables" VALUES('JNRMNTH1N1','pontoon',12,1.80000000010299253463e+09,2,'{"host":"host","next_seat_id":2,"hints":true,"together":false,"discreet":false,"inviting":false,"games_begun":2,"computers_from":3,"waiting_since":1800000000.1029925,"rules":{},"seats":[[0,"Ada","host",null,false,0,null,0,0,[0,0,null],[],[12,1800000000.1029925]],[1,"\u0644\u064a\u0644\u0649","host",null,false,0,null,1,0,[0,0,null],[],[12,1800000000.1029925]]],"removed":[],"notices":[],"cleared":[11,1800000000.0989928],"milestone":[12,1800000000.1029925],"plan":["single",1],"undoable":{"place":0,"entries":2}}','playing','host','m12-1800000000.102993');
INSERT INTO "tables" VALUES('N10GN2XYRF','shut-the-box',15,1.80000000015798854828e+09,2,'{"host":"host","next_seat_id":2,"hints":true,"together":true,"discreet":true,"inviting":true,"games_begun":2,"computers_from":1,"waiting_since":1800000000.152989,"rules":{"boxes":9,"one_die":"never","practice":"sums","scoring":"sum","together":false,"everyone_plays":false},"seats":[[0,"Ann","ann",null,false,15,"stranger",1,0,[0,0,null],[],[12,1800000000.1469893]],[1,"Ben","ben",null,false,3,null,0,0,[0,0,null],[],[13,1800000000.1499891]]],"removed":[],"notices":[],"cleared":[14,1800000000.152989],"milestone":[15,1800000000.1579885],"plan":["rounds",2],"undoable":null}','playing','ann ben','m15-1800000000.157989');
CREATE INDEX members_by_code ON members (code);
CREATE INDEX counted_by_browser ON counted (browser);
COMMIT;
