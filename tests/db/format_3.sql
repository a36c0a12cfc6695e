-- A database of format 3, with the secret key "format-3-format-3". Never edit it: add another.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE classes (
	code TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	lesson_number INTEGER, 
	state TEXT NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "classes" VALUES('M030Z1M27B',1,1.80000000011699151994e+09,1,'{"format":3,"key":"029723502b40166e0c136e84ffb8f42b","teachers":["teacher"],"name":null,"pupils":[{"id":0,"name":"Ann","picture":"\ud83d\udc08"},{"id":1,"name":"Ben","picture":"\u2b50\ufe0f"},{"id":2,"name":"Cy","picture":"\ud83c\udf4e"}],"pupils_added":3}');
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
	finished_at DOUBLE, 
	PRIMARY KEY (code, lesson, pupil, number), 
	FOREIGN KEY(code, lesson, pupil) REFERENCES desks (code, lesson, pupil) ON DELETE CASCADE
);
INSERT INTO "desk_games" VALUES('M030Z1M27B',1,1,1,'{"format":3,"rules":{"boxes":9,"one_die":"never","practice":"sums","scoring":"sum"},"lineup":{"seat_ids":[0]}}','[["order",[0]],["roll",[4,3]],["miss",[]],["shut",[7]],["roll",[4,6]],["shut",[9,1]],["roll",[3,6]]]',NULL,'{"met":{"7":1,"10":1},"missed":{"7":1},"gave_up":1,"rolls":{"7":1,"10":1,"9":1}}',NULL);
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
	work TEXT NOT NULL, 
	PRIMARY KEY (code, lesson, pupil), 
	FOREIGN KEY(code, lesson) REFERENCES lessons (code, number) ON DELETE CASCADE
);
INSERT INTO "desks" VALUES('M030Z1M27B',1,0,0,1.80000000011599159237e+09,NULL,NULL,'{"format":3,"rules":{"boxes":9,"one_die":"never","practice":"sums","scoring":"sum"},"host":"pupil","options":{"hints":false},"seats":[],"former_seats":[],"visitors":{},"games_begun":0,"cleared":{"version":0,"time":0},"winners":[],"champions":[]}','{}','{}');
INSERT INTO "desks" VALUES('M030Z1M27B',1,1,8,1.80000000016598796842e+09,'pupil',1,'{"format":3,"rules":{"boxes":9,"one_die":"never","practice":"sums","scoring":"sum"},"host":"pupil","options":{"hints":false},"seats":[{"id":0,"person":"pupil","pending":[],"board_changed":{"version":8,"time":1800000000.165988},"pressed_at":1800000000.165988,"moved_at":1800000000.165988}],"former_seats":[],"visitors":{},"games_begun":1,"cleared":{"version":1,"time":1800000000.123991},"winners":[],"champions":[]}','{}','{"met":{"7":1,"10":1},"missed":{"7":1},"gave_up":1,"rolls":{"7":1,"10":1,"9":1}}');
INSERT INTO "desks" VALUES('M030Z1M27B',1,2,0,1.80000000011599159237e+09,NULL,NULL,'{"format":3,"rules":{"boxes":9,"one_die":"never","practice":"sums","scoring":"sum"},"host":"pupil","options":{"hints":false},"seats":[],"former_seats":[],"visitors":{},"games_begun":0,"cleared":{"version":0,"time":0},"winners":[],"champions":[]}','{}','{}');
CREATE TABLE devices (
	device TEXT NOT NULL, 
	person TEXT NOT NULL, 
	linked_at DOUBLE NOT NULL, 
	PRIMARY KEY (device)
);
INSERT INTO "devices" VALUES('c852d47409ddc0d596b79e899fa4df49','ben',1.80000000009299325944e+09);
INSERT INTO "devices" VALUES('tablet','ben',1.80000000009699296947e+09);
CREATE TABLE facts (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('key_fingerprint','9af73f69b42b902fffea5192d7e44feecd765c50cdaf0c37d8f5c1ff167da3bb');
CREATE TABLE games (
	code TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	setup TEXT NOT NULL, 
	log TEXT NOT NULL, 
	winners TEXT, "match" INTEGER, result TEXT, finished_at DOUBLE, 
	PRIMARY KEY (code, number), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('W1PMHJJGNY',1,'{"format":3,"rules":{"boxes":9,"one_die":"never","practice":"","scoring":"sum"},"lineup":{"seat_ids":[0,1,2],"match":{"plan":{"format":"rounds","target":3},"first_game":1,"order":[0,1,2],"leaving":[2]}}}','[["together",[0,1,2]],["roll",[0,1,1]],["shut",[0,2]],["roll",[0,1,1]],["roll",[1,1,1]],["shut",[1,2]],["roll",[1,4,4]],["shut",[1,8]],["roll",[1,1,1]],["roll",[2,1,1]],["shut",[2,2]],["roll",[2,4,5]],["shut",[2,9]],["roll",[2,1,1]]]','[2]',1,'{"winners":[2],"scores":{"0":43,"1":35,"2":34},"work":{"0":{"rules":{"boxes":9,"one_die":"never","scoring":"sum"},"score":43,"rolls":[[1,1],[1,1]]},"1":{"rules":{"boxes":9,"one_die":"never","scoring":"sum"},"score":35,"rolls":[[1,1],[4,4],[1,1]],"choices":[{"open":[1,3,4,5,6,7,8,9],"shut":[8]}]},"2":{"rules":{"boxes":9,"one_die":"never","scoring":"sum"},"score":34,"rolls":[[1,1],[4,5],[1,1]],"choices":[{"open":[1,3,4,5,6,7,8,9],"shut":[9]}]}}}',1.80000000006199550621e+09);
INSERT INTO "games" VALUES('W1PMHJJGNY',2,'{"format":3,"rules":{"boxes":9,"one_die":"never","practice":"","scoring":"sum"},"lineup":{"seat_ids":[0,1,2],"match":{"plan":{"format":"rounds","target":3},"first_game":1,"order":[1,2,0],"round":2,"totals":[43,35,34],"out":[],"left":[2],"leaving":[]}}}','[["together",[0,1]],["roll",[0,4,5]],["halt",[0]],["unplayed",[1]]]','[0]',1,'{"winners":[0],"scores":{"0":45,"1":45},"cut_short":[0,1],"work":{"0":{"rules":{"boxes":9,"one_die":"never","scoring":"sum"},"score":45,"rolls":[[4,5]],"halted":true},"1":{"rules":{"boxes":9,"one_die":"never","scoring":"sum"},"score":45,"halted":true}}}',1.80000000008599376679e+09);
INSERT INTO "games" VALUES('2KNQBDP1HH',1,'{"format":3,"rules":{"limit":10,"highest":3,"deal":"even"},"lineup":{"seat_ids":[0,1]}}','[["grid",[1,2,3,1,2,3,1,2,3,1,2,3,1,2,3,1,2,3,1,2,3,1,2,3,1]],["first",[0]],["take",[24]],["take",[12]]]',NULL,NULL,NULL,NULL);
CREATE TABLE lessons (
	code TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	activity TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	began_at DOUBLE NOT NULL, 
	ended_at DOUBLE, 
	PRIMARY KEY (code, number), 
	FOREIGN KEY(code) REFERENCES classes (code) ON DELETE CASCADE
);
INSERT INTO "lessons" VALUES('M030Z1M27B',1,'sums','{"boxes": 9, "one_die": "never", "practice": "sums", "scoring": "sum"}',1.80000000011599159237e+09,NULL);
CREATE TABLE links (
	key_hash TEXT NOT NULL, 
	person TEXT NOT NULL, 
	made_at DOUBLE NOT NULL, 
	used_by TEXT, 
	PRIMARY KEY (key_hash)
);
INSERT INTO "links" VALUES('ce39bb07a2879175d1f57fd44c00cda30cc2ab7ac22b25800b185bc3e76ef898','ben',1.80000000009299325944e+09,'tablet');
CREATE TABLE members (
	browser TEXT NOT NULL, 
	code TEXT NOT NULL, 
	PRIMARY KEY (browser, code), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "members" VALUES('host','W1PMHJJGNY');
INSERT INTO "members" VALUES('ann','W1PMHJJGNY');
INSERT INTO "members" VALUES('ben','W1PMHJJGNY');
INSERT INTO "members" VALUES('outsider cy','W1PMHJJGNY');
INSERT INTO "members" VALUES('outsider stranger','W1PMHJJGNY');
INSERT INTO "members" VALUES('host','2KNQBDP1HH');
CREATE TABLE name_requests (
	code TEXT NOT NULL, 
	device TEXT NOT NULL, 
	lesson INTEGER NOT NULL, 
	pupil INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	PRIMARY KEY (code, device), 
	FOREIGN KEY(code, lesson, pupil) REFERENCES desks (code, lesson, pupil) ON DELETE CASCADE
);
CREATE TABLE progress (
	browser TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	state TEXT NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	PRIMARY KEY (browser, topic)
);
INSERT INTO "progress" VALUES('ann','shut-the-box 9 never sum','{"games":1,"wins":1,"total":43,"best":43,"details":[[[null,0],[[2,2],[2]]]],"ended":[1800000000061]}',1.80000000006199550621e+09);
INSERT INTO "progress" VALUES('ben','shut-the-box 9 never sum','{"games":1,"wins":1,"total":35,"best":35,"details":[[[null,0],[[2,2],[2,8],[2]]]],"ended":[1800000000061]}',1.80000000006199550621e+09);
INSERT INTO "progress" VALUES('cy','shut-the-box 9 never sum','{"games":1,"wins":1,"total":34,"best":34,"details":[[[null,0],[[2,2],[2,9],[2]]]],"ended":[1800000000061]}',1.80000000006199550621e+09);
INSERT INTO "progress" VALUES('ann','puzzles','{"tried":1,"solved":0,"steps":{"pontoon":0},"latest":{"game=pontoon&free=5,6,5,0,5&total=14":"1"},"days":{},"runs":[],"mistakes":{"game=pontoon&free=5,6,5,0,5&total=14":["1",739997,0]},"judged_until":0}',1.8000000001089920998e+09);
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
INSERT INTO "tables" VALUES('W1PMHJJGNY','shut-the-box',24,1.80000000008999347681e+09,2,'{"format":3,"rules":{"boxes":9,"one_die":"never","practice":"","scoring":"sum"},"host":"host","options":{"plan":{"format":"rounds","target":3},"together":true},"seats":[{"id":0,"person":"ann","name":"Zo\u00eb \ud83c\udfb2","tally":{},"pending":[],"board_changed":{"version":23,"time":1800000000.0859938},"pressed_at":1800000000.0799942,"moved_at":1800000000.0799942},{"id":1,"person":"ben","number":2,"tally":{},"pending":[],"board_changed":{"version":23,"time":1800000000.0859938},"pressed_at":1800000000.0459967,"moved_at":1800000000.0459967}],"former_seats":[{"id":2,"person":"cy","name":"Cy","tally":{"wins":1},"pending":[],"board_changed":{"version":18,"time":1800000000.0619955},"pressed_at":1800000000.0619955,"moved_at":1800000000.0619955}],"visitors":{"inviting":true,"requests":[{"id":24,"person":"stranger","seat_id":0,"word":0}]},"games_begun":2,"cleared":{"version":20,"time":1800000000.0719948},"undoable":{"type":"ending","entries":2,"pending":{"0":[4]}},"winners":[0],"champions":[]}','playing','','m2441066736-1800000000.071995');
INSERT INTO "tables" VALUES('2KNQBDP1HH','pontoon',2,1.8000000001049923896e+09,1,'{"format":3,"rules":{"limit":10,"highest":3,"deal":"even"},"host":"host","options":{"plan":{"format":"single","target":1}},"seats":[{"id":0,"person":"host","tally":{},"pending":[],"board_changed":{"version":2,"time":1800000000.1049924},"pressed_at":1800000000.1049924,"moved_at":1800000000.1049924},{"id":1,"computer":"easy","tally":{},"pending":[],"board_changed":{"version":2,"time":1800000000.1049924}}],"former_seats":[],"visitors":{},"games_begun":1,"cleared":{"version":1,"time":1800000000.1009927},"undoable":{"type":"move","player":0,"entries":2},"winners":[],"champions":[]}','playing','host','m2656438992-1800000000.100993');
CREATE TABLE teachers (
	person TEXT NOT NULL, 
	code TEXT NOT NULL, 
	PRIMARY KEY (person, code), 
	FOREIGN KEY(code) REFERENCES classes (code) ON DELETE CASCADE
);
INSERT INTO "teachers" VALUES('teacher','M030Z1M27B');
CREATE INDEX members_by_code ON members (code);
CREATE INDEX counted_by_browser ON counted (browser);
CREATE INDEX devices_by_person ON devices (person);
CREATE INDEX teachers_by_code ON teachers (code);
COMMIT;
