// What every command does when the system fails it.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <nlohmann/json.hpp>

#include "solver/platform/machine.hpp"
#include "tests/cli/program.hpp"

namespace racetrack::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using Words = std::vector<std::string>;

std::string repeated(const std::string& text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

class Faults : public testing::Test, public Folder {
protected:
    Faults() {
        write("lanes.track", "S.....F\nS.....F\n");
        write("game.txt", "0,0\n1,0\n");
    }

    /// Each ends in the name of its output, and all but `generate` have their track second.
    const std::vector<Words> writers{
        {"solve", "lanes.track", "--draw", "out.png"},
        {"solve", "lanes.track", "--save", "out.json"},
        {"solve", "lanes.track", "--save", "out.moves"},
        {"analyze", "lanes.track", "--draw", "out.pdf"},
        {"duel", "lanes.track", "--draw", "out.svg"},
        {"duel", "lanes.track", "--save", "out.json"},
        {"review", "lanes.track", "game.txt", "--draw", "out.svg"},
        {"check", "lanes.track", "--draw", "out.svg"},
        {"convert", "lanes.track", "-o", "out.track"},
        {"play", "lanes.track", "--players", "easy", "--save", "out.json"},
        {"bench", "lanes.track", "--strategies", "sweep", "--csv", "out.csv"},
        {"bench", "lanes.track", "--strategies", "sweep", "--report", "out.html"},
        {"generate", "--seed", "1", "-o", "out.json"}};
};

TEST_F(Faults, AFailedWriteLeavesTheOldFileAndNoOther) {
    for (const Words& command : writers) {
        SCOPED_TRACE(testing::PrintToString(command));
        write(command.back(), "old");
        const Words before = names();
        const Result result =
            run(command, {.output = Launch::Output::closed_pipe, .file_bytes = 8});
        EXPECT_EQ(result.code, 2);
        EXPECT_THAT(result.err, AllOf(HasSubstr(command.back()), HasSubstr("[cannot-write]")));
        EXPECT_EQ(read(command.back()), "old");
        EXPECT_EQ(names(), before);
    }
}

TEST_F(Faults, NoOutputReplacesTheTrack) {
    for (Words command : writers) {
        if (command[0] == "generate") continue;
        SCOPED_TRACE(testing::PrintToString(command));
        write(command.back(), read("lanes.track"));
        command[1] = "./" + command.back();
        const Result result = run(command);
        EXPECT_EQ(result.code, 2);
        EXPECT_THAT(result.err, HasSubstr("[replaces-input]"));
        EXPECT_EQ(read(command.back()), read("lanes.track"));
    }
}

TEST_F(Faults, TwoOutputsNeedTwoFiles) {
    write("a.svg", "old");
    std::filesystem::create_symlink("a.svg", path("a.json"));
    for (const Words& command :
         {Words{"solve", "lanes.track", "--draw", "a.svg", "--save", "./a.json"},
          Words{"duel", "lanes.track", "--draw", "a.svg", "--save", "a.json"},
          Words{"convert", "lanes.track", "--draw", "a.svg", "-o", "a.svg"},
          Words{"generate", "--seed", "1", "--draw", "a.svg", "-o", "a.svg"}}) {
        const Result result = run(command);
        EXPECT_EQ(result.code, 2) << command[0];
        EXPECT_THAT(result.err, HasSubstr("a file each"));
    }
    EXPECT_EQ(read("a.svg"), "old");
}

TEST_F(Faults, CtrlCWhileReadingEndsAsALimitDoes) {
    for (const Words& command :
         {Words{"solve", "-", "--json"}, Words{"check", "-", "--json"},
          Words{"review", "lanes.track", "-", "--json"},
          Words{"convert", "-", "-o", "out.svg", "--json"}, Words{"companion", "sum", "--json"}}) {
        const Result result = run(command, {.input = "3", .interrupts_reading = true});
        ASSERT_EQ(result.code, 3) << command[0];
        EXPECT_EQ(nlohmann::json::parse(result.out).at("limit"), "stopped");
    }
    EXPECT_EQ(names(), (Words{"game.txt", "lanes.track"}));
}

TEST_F(Faults, TheTimeLimitBindsReading) {
    // Nobody ever writes to it.
    ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
    for (Words command : {Words{"solve", "pipe"}, Words{"analyze", "pipe"}, Words{"duel", "pipe"},
                          Words{"check", "pipe"}, Words{"hint", "pipe", "--at", "0,0"},
                          Words{"play", "pipe"}, Words{"review", "lanes.track", "pipe"}}) {
        command.insert(command.end(), {"--time-limit", "1e-9", "--json"});
        const Result result = run(command);
        ASSERT_EQ(result.code, 3) << command[0];
        EXPECT_EQ(nlohmann::json::parse(result.out).at("limit"), "time");
    }
}

TEST_F(Faults, TheMemoryLimitBindsReading) {
    if (resident_bytes() == 0) GTEST_SKIP() << "memory is not watched under a sanitizer";
    write("wide.track",
          "S" + repeated(".", 6998) + "F\n" + repeated(repeated(".", 7000) + '\n', 7000));
    const Result result = run({"solve", "wide.track", "--memory-limit", "1M", "--json"});
    EXPECT_EQ(result.code, 3);
    const auto report = nlohmann::json::parse(result.out);
    EXPECT_EQ(report.at("limit"), "memory");
    EXPECT_FALSE(report.contains("stats")) << "a search began";
}

TEST_F(Faults, ALongGameInLittleAddressSpaceIsALimit) {
    if (run({"--version"}, {.address_space_bytes = 150 << 20}).code != 0)
        GTEST_SKIP() << "a sanitizer or a library reserves too many addresses";
    write("long.txt", repeated("0,0 0,1\n", 100'000));
    for (const std::size_t megabytes : {150, 200, 300}) {
        const Result result =
            run({"review", "lanes.track", "long.txt", "--memory-limit", "8G", "--json"},
                {.address_space_bytes = megabytes << 20});
        EXPECT_EQ(result.code, 3) << result.err;
        EXPECT_EQ(nlohmann::json::parse(result.out).at("limit"), "memory");
    }
}

TEST_F(Faults, ALackOfAddressSpaceIsALimit) {
    const auto run_within = [&](std::size_t megabytes, const Words& command) {
        return run(command, {.address_space_bytes = megabytes << 20});
    };
    std::size_t least = 32;
    while (least < 512 && run_within(least, {"--version"}).code != 0) least += 2;
    if (least == 512) GTEST_SKIP() << "a sanitizer or a library reserves too many addresses";

    const std::string real_circuit = source_file("tracks/grand-prix.csv");
    for (const std::size_t spare : {2, 6, 10, 14}) {
        for (const Words& command : {Words{"solve", real_circuit, "--cell-size", "0.5"},
                                     Words{"duel", real_circuit, "--cell-size", "0.5"},
                                     Words{"solve", source_file("docs/photo.jpg")}}) {
            const Result result = run_within(least + spare, command);
            EXPECT_EQ(result.code, 3) << result.err;
            EXPECT_THAT(result.out + result.err, HasSubstr("ulimit -v"));
        }
    }
}

TEST_F(Faults, CtrlCInARaceLeavesTheOutputsAlone) {
    write("out.svg", "old");
    write("out.json", "old");
    const Result result = run({"duel", source_file("tracks/clover.json"), "--laps", "20",
                               "--verbose", "--draw", "out.svg", "--save", "out.json"},
                              {.interrupt_at = "solving the race"});
    EXPECT_EQ(result.code, 3);
    EXPECT_EQ(read("out.svg") + read("out.json"), "oldold");
}

TEST_F(Faults, PlayQuotesNamesInTheCommandThatGoesOn) {
    write("my lanes.track", read("lanes.track"));
    const Result result =
        run({"play", "my lanes.track", "--players", "human", "--start", "0,0", "--save", "it's"},
            {.input = "6"});
    const std::string rest = R"( play 'my lanes.track' --resume 'it'\''s')";
    // The program's own path is quoted if the checkout's name needs it.
    EXPECT_THAT(result.out, testing::AnyOf(HasSubstr("To go on: " RACETRACK_PROGRAM + rest),
                                           HasSubstr("To go on: '" RACETRACK_PROGRAM "'" + rest)));
}

}  // namespace
}  // namespace racetrack::test
