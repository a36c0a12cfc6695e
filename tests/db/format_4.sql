-- A database of format 4, with the secret key "format-4-format-4". Never edit it: add another.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE classes (
	code TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	lesson_number INTEGER, 
	state TEXT NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "classes" VALUES('B91KHYQCJG',3,1.80000000014298963549e+09,1,'{"format":4,"key":"56bdc43942ef50ac3c5527fe4f8fecff","teachers":["teacher"],"name":null,"pupils":[{"id":0,"name":"Ann","picture":"\ud83d\udc08"},{"id":1,"name":"Ben","picture":"\u2b50\ufe0f"},{"id":2,"name":"Cy","picture":"\ud83c\udf4e","level":"adding"}],"pupils_added":3}');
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
CREATE TABLE desk_games (
	code TEXT NOT NULL, 
	lesson INTEGER NOT NULL, 
	pupil INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	setup TEXT NOT NULL, 
	log TEXT NOT NULL, 
	robot TEXT, 
	work TEXT NOT NULL, 
	finished_at DOUBLE, level TEXT, hints TEXT, played_as_pupil INTEGER, played_as_number INTEGER, struck_out INTEGER, 
	PRIMARY KEY (code, lesson, pupil, number), 
	FOREIGN KEY(code, lesson, pupil) REFERENCES desks (code, lesson, pupil) ON DELETE CASCADE
);
INSERT INTO "desk_games" VALUES('B91KHYQCJG',1,1,0,'{"format":4,"rules":{"boxes":9,"one_die":"never","practice":"sums","scoring":"sum"},"lineup":{"seat_ids":[0]}}','[["order",[0]],["roll",[1,1]],["miss",[]],["shut",[2]],["roll",[1,1]],["stuck",[]]]',NULL,'{"met":{"2":2},"missed":{"2":1},"real":[0,1],"signs":{"slip_was_giving_up":[1,1],"right_with_one":[0,1]},"slips":{"gives_up":[[[1,1],[1,2,3,4,5,6,7,8,9],[],[2]]],"copies":[[[1,1],[1,2,3,4,5,6,7,8,9],[],[2]]],"any":[[[1,1],[1,2,3,4,5,6,7,8,9],[],[2]]]},"gave_up":1,"rolls":{"2":2},"games":1,"score":43,"given_away":0.0}',1800000000.13699,'sums','[]',0,1,NULL);
INSERT INTO "desk_games" VALUES('B91KHYQCJG',1,2,1,'{"format":4,"rules":{"boxes":9,"one_die":"never","practice":"on","scoring":"sum"},"lineup":{"seat_ids":[0]}}','[["order",[0]],["roll",[3,1]]]',NULL,'{"met":{"4":1},"real":[0,0],"signs":{"right_with_one":[1,1]},"rolls":{"4":1}}',NULL,'adding','[]',NULL,NULL,NULL);
CREATE TABLE desks (
	code TEXT NOT NULL, 
	lesson INTEGER NOT NULL, 
	pupil INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	device TEXT, 
	game_number INTEGER, 
	state TEXT NOT NULL, 
	earlier TEXT NOT NULL, 
	work TEXT NOT NULL, stars TEXT, 
	PRIMARY KEY (code, lesson, pupil), 
	FOREIGN KEY(code, lesson) REFERENCES lessons (code, number) ON DELETE CASCADE
);
INSERT INTO "desks" VALUES('B91KHYQCJG',1,0,7,1800000000.13699,NULL,NULL,'{"format":4,"rules":{"boxes":9,"one_die":"never","practice":"sums","scoring":"sum"},"host":"pupil","options":{"hints":false},"seats":[{"id":0,"person":"pupil","pending":[],"board_changed":{"version":6,"time":1800000000.13699},"pressed_at":1800000000.13699,"moved_at":1800000000.13699}],"former_seats":[],"visitors":{},"games_begun":1,"cleared":{"version":1,"time":1800000000.1019926},"winners":[],"champions":[]}','{}','{}','{}');
INSERT INTO "desks" VALUES('B91KHYQCJG',1,1,1,1.80000000008799362176e+09,NULL,NULL,'{"format":4,"rules":{"boxes":9,"one_die":"never","practice":"sums","scoring":"sum"},"host":"pupil","options":{"hints":false},"seats":[],"former_seats":[],"visitors":{},"games_begun":0,"cleared":{"version":0,"time":0.0},"winners":[],"champions":[]}','{"sums":{"met":{"2":2},"missed":{"2":1},"real":[0,1],"signs":{"slip_was_giving_up":[1,1],"right_with_one":[0,1]},"slips":{"gives_up":[[[1,1],[1,2,3,4,5,6,7,8,9],[],[2]]],"copies":[[[1,1],[1,2,3,4,5,6,7,8,9],[],[2]]],"any":[[[1,1],[1,2,3,4,5,6,7,8,9],[],[2]]]},"gave_up":1,"rolls":{"2":2},"games":1,"score":43,"given_away":0.0}}','{"sums":{"met":{"2":2},"missed":{"2":1},"real":[0,1],"signs":{"slip_was_giving_up":[1,1],"right_with_one":[0,1]},"slips":{"gives_up":[[[1,1],[1,2,3,4,5,6,7,8,9],[],[2]]],"copies":[[[1,1],[1,2,3,4,5,6,7,8,9],[],[2]]],"any":[[[1,1],[1,2,3,4,5,6,7,8,9],[],[2]]]},"gave_up":1,"rolls":{"2":2},"games":1,"score":43,"given_away":0.0}}','{}');
INSERT INTO "desks" VALUES('B91KHYQCJG',1,2,4,1.80000000016298818579e+09,'other',1,'{"format":4,"rules":{"boxes":9,"one_die":"never","practice":"on","scoring":"sum"},"host":"pupil","options":{"hints":false},"seats":[{"id":0,"person":"pupil","pending":[4],"board_changed":{"version":4,"time":1800000000.1629882},"pressed_at":1800000000.1629882,"moved_at":1800000000.1629882}],"former_seats":[],"visitors":{},"games_begun":1,"cleared":{"version":2,"time":1800000000.1489892},"winners":[],"champions":[]}','{}','{"adding":{"met":{"4":1},"real":[0,0],"signs":{"right_with_one":[1,1]},"rolls":{"4":1}}}','{}');
CREATE TABLE devices (
	device TEXT NOT NULL, 
	person TEXT NOT NULL, 
	linked_at DOUBLE NOT NULL, 
	PRIMARY KEY (device)
);
INSERT INTO "devices" VALUES('a0950955bfc2ee2653574066ed6a6da3','gus',1.80000000007399463654e+09);
INSERT INTO "devices" VALUES('tablet','gus',1.80000000007899427414e+09);
CREATE TABLE facts (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('key_fingerprint','ca2cd96fe7fcc48e66f844942b8e03ef80233da20d57d8bbf2145d7063a0f16c');
CREATE TABLE games (
	code TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	setup TEXT NOT NULL, 
	log TEXT NOT NULL, 
	winners TEXT, "match" INTEGER, result TEXT, finished_at DOUBLE, 
	PRIMARY KEY (code, number), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('717TSZ9GA4',1,'{"format":4,"rules":{"boxes":9,"one_die":"never","practice":"","scoring":"sum"},"lineup":{"seat_ids":[0,1],"helps":["on",""]}}','[["order",[0,1]],["roll",[4,5]],["shut",[9]],["roll",[4,4]],["shut",[8]],["roll",[3,4]],["shut",[7]],["roll",[5,6]],["shut",[6,5]],["roll",[4,6]],["shut",[4,3,2,1]]]','[0]',NULL,'{"winners":[0],"scores":{"0":0},"work":{"0":{"rules":{"boxes":9,"one_die":"never","scoring":"sum"},"score":0,"rolls":[[4,5],[4,4],[3,4],[5,6],[4,6]],"sums":[{"total":9},{"total":8},{"total":7},{"total":11},{"total":10}],"choices":[{"open":[1,2,3,4,5,6,7,8,9],"shut":[9]},{"open":[1,2,3,4,5,6,7,8],"shut":[8]},{"open":[1,2,3,4,5,6,7],"shut":[7]},{"open":[1,2,3,4,5,6],"shut":[6,5]}],"to_come":1},"1":null}}',1.80000000004399681088e+09);
INSERT INTO "games" VALUES('717TSZ9GA4',2,'{"format":4,"rules":{"boxes":9,"one_die":"never","practice":"","scoring":"sum"},"lineup":{"seat_ids":[0,1],"hinted":[0],"helps":["on",""]}}','[["order",[0,1]],["roll",[4,5]]]',NULL,NULL,NULL,NULL);
CREATE TABLE lessons (
	code TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	activity TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	began_at DOUBLE NOT NULL, 
	ended_at DOUBLE, zone TEXT, 
	PRIMARY KEY (code, number), 
	FOREIGN KEY(code) REFERENCES classes (code) ON DELETE CASCADE
);
INSERT INTO "lessons" VALUES('B91KHYQCJG',1,'sums','{"boxes": 9, "one_die": "never", "practice": "sums", "scoring": "sum"}',1.80000000008799362176e+09,NULL,'America/Los_Angeles');
CREATE TABLE links (
	key_hash TEXT NOT NULL, 
	person TEXT NOT NULL, 
	made_at DOUBLE NOT NULL, 
	used_by TEXT, 
	PRIMARY KEY (key_hash)
);
INSERT INTO "links" VALUES('674fb635e4d0bf397cda0305df719e9aafcf85f3da45f168e6400f2cde416f2a','gus',1.80000000007399463654e+09,'tablet');
CREATE TABLE members (
	browser TEXT NOT NULL, 
	code TEXT NOT NULL, 
	PRIMARY KEY (browser, code), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "members" VALUES('host','717TSZ9GA4');
INSERT INTO "members" VALUES('host','V1M4K3CMM0');
INSERT INTO "members" VALUES('outsider host','V1M4K3CMM0');
INSERT INTO "members" VALUES('gus','V1M4K3CMM0');
CREATE TABLE name_requests (
	code TEXT NOT NULL, 
	device TEXT NOT NULL, 
	lesson INTEGER NOT NULL, 
	pupil INTEGER NOT NULL, 
	number INTEGER NOT NULL, refused INTEGER, 
	PRIMARY KEY (code, device), 
	FOREIGN KEY(code, lesson, pupil) REFERENCES desks (code, lesson, pupil) ON DELETE CASCADE
);
CREATE TABLE news (
	id INTEGER NOT NULL, 
	topics TEXT NOT NULL, 
	author TEXT, 
	process TEXT, 
	PRIMARY KEY (id)
);
CREATE TABLE progress (
	browser TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	state TEXT NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	PRIMARY KEY (browser, topic)
);
INSERT INTO "progress" VALUES('gus','puzzles','{"tried":1,"solved":0,"steps":{"pontoon":0},"latest":{"game=pontoon&free=5,6,5,0,5&total=14":"5"},"missed":["game=pontoon&free=5,6,5,0,5&total=14"],"days":{},"runs":[],"mistakes":{"game=pontoon&free=5,6,5,0,5&total=14":["5",739997,0]},"judged_until":0}',1.80000000007199478149e+09);
CREATE TABLE shelves (
	person TEXT NOT NULL, 
	state TEXT NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	PRIMARY KEY (person)
);
INSERT INTO "shelves" VALUES('host','{"regulars":[{"name":"Ivy","picture":"\ud83d\udc08","seen_at":1800000000.0439968,"helps":{"shut-the-box":"on"},"sittings":[{"code":"717TSZ9GA4","slug":"shut-the-box","number":1,"feats":{"games":1,"wins":1,"bests":[{"house":{"boxes":9,"one_die":"never","scoring":"sum"},"score":0,"rank":0}],"triumphs":1,"triumph_at":1800000000.0439968,"beaten":[]}}]},{"name":"Zo\u00eb \ud83c\udfb2","picture":"\u2b50\ufe0f","seen_at":1800000000.001,"helps":{"shut-the-box":""},"sittings":[{"code":"717TSZ9GA4","slug":"shut-the-box"}]}]}',1.80000000004399681088e+09);
INSERT INTO "shelves" VALUES('gus','{"regulars":[{"name":"Gus","picture":"\ud83d\udc08","seen_at":1800000000.0669951,"helps":{"pontoon":""},"sittings":[{"code":"V1M4K3CMM0","slug":"pontoon"}]}]}',1.80000000006699514389e+09);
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
INSERT INTO "tables" VALUES('717TSZ9GA4','shut-the-box',18,1.80000000005399608607e+09,2,'{"format":4,"rules":{"boxes":9,"one_die":"never","practice":"","scoring":"sum"},"host":"host","options":{"plan":{"format":"single","target":1}},"seats":[{"id":0,"person":"host","name":"Ivy","help":"on","tally":{"wins":1},"pending":[],"shows_hint":true,"board_changed":{"version":17,"time":1800000000.0509963},"pressed_at":1800000000.053996,"moved_at":1800000000.0509963},{"id":1,"person":"host","name":"Zo\u00eb \ud83c\udfb2","tally":{},"pending":[],"board_changed":{"version":17,"time":1800000000.0509963},"pressed_at":1800000000.053996}],"former_seats":[],"visitors":{},"games_begun":2,"cleared":{"version":16,"time":1800000000.0469966},"winners":[],"champions":[]}','playing','host',NULL);
INSERT INTO "tables" VALUES('V1M4K3CMM0','pontoon',3,1.80000000006699514389e+09,NULL,'{"format":4,"rules":{"limit":21,"highest":5,"deal":"random"},"host":"host","options":{"plan":{"format":"single","target":1}},"seats":[{"id":0,"person":"host","pressed_at":1800000000.0669951},{"id":2,"person":"gus","name":"Gus","is_named_by_host":true,"pressed_at":1800000000.0639954}],"former_seats":[{"id":1,"person":"host","number":2,"pending":[],"pressed_at":1800000000.0589957}],"visitors":{"inviting":true},"games_begun":0,"cleared":{"version":1,"time":1800000000.0589957},"winners":[],"champions":[]}','ready','',NULL);
CREATE TABLE teachers (
	person TEXT NOT NULL, 
	code TEXT NOT NULL, 
	PRIMARY KEY (person, code), 
	FOREIGN KEY(code) REFERENCES classes (code) ON DELETE CASCADE
);
INSERT INTO "teachers" VALUES('teacher','B91KHYQCJG');
CREATE INDEX members_by_code ON members (code);
CREATE INDEX counted_by_browser ON counted (browser);
CREATE INDEX devices_by_person ON devices (person);
CREATE INDEX teachers_by_code ON teachers (code);
CREATE UNIQUE INDEX one_desk_for_a_device ON desks (code, lesson, device);
CREATE UNIQUE INDEX one_device_for_a_number ON name_requests (code, number);
COMMIT;
