# The same game in C, without CMake.
game: game.c yard.pfa
	$(CC) $(CFLAGS) game.c -o $@ $$(pkg-config --cflags --libs pf)

%.pfa: levels/%.tmx levels/%.cfg
	pfc build $< -o $@ --config levels/$*.cfg --depfile $@.d

-include $(wildcard *.pfa.d)
