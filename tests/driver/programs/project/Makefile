program: main.o first.o second.o
	$(CXX) $(LDFLAGS) $^ -o $@

CXXFLAGS = -O0 -g -Wall -Werror -MMD
-include *.d
