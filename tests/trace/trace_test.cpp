#include "examples/run_example.h"

#include <nlohmann/json.hpp>

#include <map>

namespace {

using Json = nlohmann::json;
using Events = std::vector<Json>;
using Lines = std::vector<std::string>;

class Trace : public ExampleTest {
protected:
  Outcome play(const std::string& scene, const std::string& path = "trace.json") const {
    return run("../tests/bin/traced_program", {scene}, {"REAMP_TRACE=" + path});
  }

  Events spans(const std::string& category, const std::string& path = "trace.json") const {
    const Json trace = Json::parse(readFile(file(path)));
    EXPECT_EQ(trace.at("otherData").at("reampTraceVersion"), 1);
    Events found;
    for (const Json& event : trace.at("traceEvents"))
      if (event.at("ph") == "X" && (category.empty() || event.at("cat") == category))
        found.push_back(event);
    return found;
  }

  Lines traceFiles() const {
    Lines names;
    for (const auto& entry : std::filesystem::directory_iterator(file("")))
      if (entry.path().filename().string().starts_with("trace"))
        names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
  }
};

double beginOf(const Json& span) {
  return span.at("ts");
}

double endOf(const Json& span) {
  return beginOf(span) + span.at("dur").get<double>();
}

TEST_F(Trace, NamesEachLaunchByItsLine) {
  ASSERT_EQ(play("reasons").status, 0);
  const Events launches = spans("launch");
  ASSERT_EQ(launches.size(), 3);
  EXPECT_EQ(launches[0]["name"], "solver.cpp:10");
  EXPECT_EQ(launches[2]["name"], "solver.cpp:20");
  EXPECT_EQ(launches[2]["args"],
            Json::parse(R"json({"file": "src/solver.cpp", "line": 20, "function": "copyDoubled",
                                                     "extent": "(65536)", "threads": 65536, "tile": "(64)"})json"));
  for (const Json& launch : launches)
    EXPECT_GT(launch["dur"], 0);
}

TEST_F(Trace, SaysWhatEachCopyMovesAndWhy) {
  ASSERT_EQ(play("reasons").status, 0);
  Lines copies;
  for (const Json& copy : spans("copy"))
    copies.push_back(copy["name"].get<std::string>() + " " + copy["args"]["bytes"].dump() + ": " +
                     copy["args"]["why"].get<std::string>());
  Lines expected{
      "upload cells 262144: the kernel at solver.cpp:10 reads it, and it has not been here yet",
      "download cells 262144: the host accesses an element, and the kernel at solver.cpp:10 has written it",
      ("upload cells 262144: the kernel at solver.cpp:10 reads it, and the host has accessed it through a "
       "writable view"),
      "download cells 40: the host accesses an element, and the kernel at solver.cpp:10 has written it",
      ("upload input 40: the kernel at solver.cpp:20 reads it, and the host has accessed it through a "
       "writable view"),
      ("upload output 262144: the kernel at solver.cpp:20 might write only part of it, and it has not been "
       "here yet"),
      "download output 262144: the program synchronizes it, and the kernel at solver.cpp:20 has written it",
      "upload 262144: the program copies it",
      "download input 262104: its last view is destroyed, and the kernel at solver.cpp:10 has written it"};
  std::ranges::sort(copies);
  std::ranges::sort(expected);
  EXPECT_EQ(copies, expected);
}

TEST_F(Trace, ShowsTheHostsWaits) {
  ASSERT_EQ(play("reasons").status, 0);
  Lines waits;
  for (const Json& wait : spans("wait"))
    waits.push_back(wait["name"]);
  EXPECT_EQ(waits, (Lines{"access on the host", "access on the host", "synchronize", "copy", "wait",
                          "destroy the last view"}));
}

TEST_F(Trace, TheDevicesTimesFitTheHosts) {
  ASSERT_EQ(play("reasons").status, 0);
  const Events calls = spans("call"), launches = spans("launch"), waits = spans("wait");
  ASSERT_EQ(calls.size(), launches.size());
  for (size_t i = 0; i < launches.size(); ++i) {
    EXPECT_LE(beginOf(calls[i]), beginOf(launches[i]));
    EXPECT_LE(endOf(launches[i]), endOf(waits.back()));
  }
}

TEST_F(Trace, QueuesAndThreadsHaveTracksWhoseSpansDoNotOverlap) {
  ASSERT_EQ(play("threads").status, 0);
  std::map<int, Events> tracks;
  for (const Json& launch : spans("launch"))
    tracks[launch["tid"]].push_back(launch);
  ASSERT_EQ(tracks.size(), 4);
  for (const auto& [number, launches] : tracks) {
    ASSERT_EQ(launches.size(), 25);
    for (size_t i = 1; i < launches.size(); ++i)
      EXPECT_LE(endOf(launches[i - 1]), beginOf(launches[i]) + 0.01);
  }
}

TEST_F(Trace, ALongRunTakesNoMoreMemory) {
  // The validation layer remembers every query that there has been.
  const Outcome outcome =
      run("../tests/bin/traced_program", {"long"}, {"REAMP_TRACE=trace.json", "REAMP_VULKAN_VALIDATION=0"});
  ASSERT_EQ(outcome.status, 0);
  const std::string trace = readFile(file("trace.json"));
  EXPECT_GT(std::ranges::count(trace, '\n'), 2 * 12000);
  EXPECT_LT(std::stol(outcome.output), static_cast<long>(trace.size()) / 4 / 4);
}

TEST_F(Trace, HasTheWorkThatWasQueuedAtExit) {
  ASSERT_EQ(play("exit").status, 0);
  EXPECT_EQ(spans("launch").size(), 10);
}

TEST_F(Trace, IsWholeAfterASuddenEnd) {
  ASSERT_EQ(play("crash").status, 7);
  EXPECT_GT(spans("launch").size(), 900);
}

TEST_F(Trace, AChildWritesAFileOfItsOwn) {
  ASSERT_EQ(play("children").status, 0);
  ASSERT_EQ(traceFiles().size(), 2);
  EXPECT_EQ(spans("launch").size(), 2);
  EXPECT_EQ(spans("launch", traceFiles()[1]).size(), 1);
}

TEST_F(Trace, ThePathMayHoldTheProcessNumber) {
  ASSERT_EQ(play("once", "trace-%p.json").status, 0);
  ASSERT_EQ(traceFiles().size(), 1);
  EXPECT_EQ(traceFiles()[0], "trace-" + spans("launch", traceFiles()[0]).at(0)["pid"].dump() + ".json");
}

TEST_F(Trace, NamesStayText) {
  ASSERT_EQ(play("names").status, 0);
  EXPECT_EQ(spans("launch").at(0)["name"],
            "<img src=x onerror=alert(1)><!--<script>\"\\\033[31m\t&amp;{{profile}}.cpp:30");
  EXPECT_EQ(spans("copy").at(0)["name"], "upload größe");
}

TEST_F(Trace, APathThatCannotBeWrittenIsAnError) {
  const Outcome outcome = play("once", "absent/trace.json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.errors,
            "REAMP_TRACE names 'absent/trace.json', which cannot be written: No such file or directory");
}

TEST_F(Trace, AnEmptySettingWritesNothing) {
  ASSERT_EQ(play("once", "").status, 0);
  EXPECT_EQ(traceFiles(), Lines{});
}

} // namespace
