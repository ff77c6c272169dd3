#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "solver/io/load.hpp"
#include "solver/rules/referee.hpp"
#include "tests/cli/program.hpp"

namespace racetrack::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;
using Words = std::vector<std::string>;

const std::string walled_off = source_file("tests/cases/solve/no-tunnelling.track");
// With a thousand laps, more states than any test waits for.

class Cli : public testing::Test, public Folder {
protected:
    Json run_json(Words arguments, int code, const Launch& launch = {}) const {
        arguments.emplace_back("--json");
        const Result result = run(arguments, launch);
        EXPECT_EQ(result.code, code) << result.err;
        return Json::parse(result.out);
    }
};

TEST_F(Cli, SolveGivesALineThatTheRefereeAccepts) {
    const Json answer = run_json({"solve", ring}, 0);
    EXPECT_EQ(answer.at("status"), "solved");
    EXPECT_EQ(answer.at("moves"), 11);
    EXPECT_EQ(answer.at("optimal"), true);
    EXPECT_EQ(answer.at("format"), "grid");
    EXPECT_EQ(answer.at("rules"), Json::parse(R"({"laps": 1, "touch": "closed", "finish": "cross",
        "checkpoints": "ordered", "standstill": "yes", "steering": 9, "max-speed": null,
        "crash": "out", "penalty": 0, "turns": "first", "slip": 0, "wind": 0})"));
    EXPECT_GT(answer.at("stats").at("expanded"), 0);
    EXPECT_GE(answer.at("stats").at("seconds"), 0);

    const Track track = load_track(ring);
    const Referee referee(track);
    Path line;
    for (const Json& stop : answer.at("path")) {
        const Vec at{stop.at("x"), stop.at("y")};
        const Vec velocity{stop.at("vx"), stop.at("vy")};
        line.push_back(line.empty()
                           ? referee.start_at(at)
                           : referee.move(line.back(), velocity - line.back().velocity).next);
        EXPECT_EQ(line.back().at, at);
    }
    EXPECT_EQ(line.size(), 12U);
    EXPECT_TRUE(referee.is_finishing_line(line));
}

TEST_F(Cli, SolvePrintsMovesToCopy) {
    const Result result = run({"solve", "-"}, {.input = "name: Dash\nS.1...F\n"});
    EXPECT_EQ(result.code, 0);
    EXPECT_THAT(result.err, IsEmpty());
    EXPECT_THAT(result.out, StartsWith("Dash: 3 moves, proved optimal\n"));
    EXPECT_THAT(result.out,
                AllOf(HasSubstr("Rules: standard"), HasSubstr("#  0  1  a  2  .  .  3  #"),
                      HasSubstr("2  3,0  2 right       2,0   +1, 0  checkpoint 1\n"),
                      HasSubstr("3  6,0  3 right       3,0   +1, 0  finish\n")));
    EXPECT_THAT(run({"solve", ring, "--laps=2"}).out, HasSubstr("lap 2 begins"));
}

TEST_F(Cli, FlagsWinOverTheFile) {
    EXPECT_EQ(run_json({"solve", ring, "--laps", "2", "--laps", "3"}, 0).at("moves"), 31);
    const Json answer = run_json({"solve", "-", "--max-speed", "1", "--start", "2,0"}, 0,
                                 {.input = "max-speed: 9\nS.....F"});
    EXPECT_EQ(answer.at("moves"), 4);
    EXPECT_EQ(answer.at("rules").at("max-speed"), 1);
    EXPECT_EQ(run_json({"solve", ring, "--strategy", "astar"}, 0).at("stats").at("strategy"),
              "astar");
}

TEST_F(Cli, ARealCircuitStatesItsCellSize) {
    const Launch block{.input =
                           "x_m,y_m,w_tr_right_m,w_tr_left_m\n"
                           "25,0,4,4\n50,0,4,4\n50,30,4,4\n0,30,4,4\n0,0,4,4\n"};
    EXPECT_EQ(run_json({"solve", "-"}, 0, block).at("cell_size"), 2);
    EXPECT_EQ(run_json({"solve", ring, "--cell-size", "3"}, 0).at("cell_size"), nullptr);
    EXPECT_THAT(run({"analyze", "-", "--cell-size", "1.5", "--draw", "block.svg"}, block).out,
                HasSubstr("squares of 1.5 m"));
    EXPECT_THAT(read("block.svg"), HasSubstr("1.5 m a square"));
}

TEST_F(Cli, AnalyzeCounts) {
    const Json answer = run_json({"analyze", ring, "--draw", "corridor.svg"}, 0);
    EXPECT_EQ(answer.at("moves"), 11);
    EXPECT_EQ(answer.at("reachable_states"), 166);
    EXPECT_EQ(answer.at("optimal_lines"), "137");
    EXPECT_THAT(read("corridor.svg"), HasSubstr("on an optimal line"));
    EXPECT_EQ(run_json({"analyze", "-"}, 0, {.input = "S#S..F"}).at("starts"),
              Json::parse(R"([{"x": 0, "y": 0, "moves": null}, {"x": 2, "y": 0, "moves": 2}])"));
    EXPECT_THAT(run({"analyze", ring}).out, ContainsRegex("Optimal lines +137\n"));
}

TEST_F(Cli, AnUnsolvableTrackExitsWithOne) {
    for (const std::string command : {"solve", "analyze"}) {
        const Json answer = run_json({command, walled_off, "--draw", command + ".svg"}, 1);
        EXPECT_EQ(answer.at("status"), "unsolvable");
        EXPECT_EQ(answer.at("moves"), nullptr);
        EXPECT_THAT(read(command + ".svg"), HasSubstr("unsolvable"));
    }
}

TEST_F(Cli, SaysThatNoLineFinishesWithoutACrash) {
    const std::string lane = "standstill: no\nFS...1\n";
    for (const std::string command : {"solve", "analyze", "check"}) {
        EXPECT_THAT(run({command, "-"}, {.input = lane}).out,
                    HasSubstr("no line finishes without a crash"));
    }
    EXPECT_EQ(run_json({"solve", "-"}, 1, {.input = lane}).at("findings").at(0).at("code"),
              "needs-a-crash");
    EXPECT_THAT(run({"solve", "-"}, {.input = "standstill: no\nS.#.F\n"}).out,
                HasSubstr("no line reaches the finish"));
}

TEST_F(Cli, EveryCommandWarnsOnceOfATrivialRace) {
    const std::string straight = "S.F" + std::string(30, '.') + '\n';
    write("short.track", straight + straight);
    for (const std::vector<std::string>& command :
         std::vector<std::vector<std::string>>{{"solve", "short.track", "--save", "short.game"},
                                               {"analyze", "short.track"},
                                               {"duel", "short.track"},
                                               {"hint", "short.track", "--at", "0,0"},
                                               {"play", "short.track"},
                                               {"review", "short.track", "short.game"},
                                               {"check", "short.track"},
                                               {"convert", "short.track", "-o", "short.svg"}}) {
        const Result result = run(command);
        const std::string said = result.out + result.err;
        EXPECT_THAT(said, HasSubstr("[trivial-race]")) << command[0];
        EXPECT_EQ(said.find("[trivial-race]"), said.rfind("[trivial-race]")) << command[0];
    }
}

TEST_F(Cli, CheckSaysWhyThereIsNoDuel) {
    EXPECT_THAT(run({"check", "-"}, {.input = "S..F"}).out, HasSubstr("only one start"));
    EXPECT_EQ(
        run_json({"check", "-"}, 0, {.input = "S..F"}).at("/tracks/0/summary/no_duel"_json_pointer),
        "one-start");
}

TEST_F(Cli, ALimitProvesNothing) {
    for (const std::string command : {"solve", "analyze"}) {
        for (const auto& [limit, value] :
             {std::pair("time", "0.01"), std::pair("memory", "100K")}) {
            const Json answer = run_json({command, circuit, "--laps", "1000", "--draw", "lap.svg",
                                          std::string("--") + limit + "-limit", value},
                                         3);
            EXPECT_EQ(answer.at("status"), "limit");
            EXPECT_EQ(answer.at("limit"), limit);
            EXPECT_EQ(answer.at("moves"), nullptr);
        }
    }
    EXPECT_THAT(names(), IsEmpty());
}

TEST_F(Cli, CtrlCEndsASearchAndSaysWhatIsKnown) {
    const Result result = run({"solve", circuit, "--laps", "1000", "--verbose", "--threads", "1"},
                              {.interrupt_at = "moves deep"});
    EXPECT_EQ(result.code, 3);
    EXPECT_THAT(result.out,
                AllOf(HasSubstr("Interrupted"), ContainsRegex("No line of [0-9,]+ moves"),
                      Not(HasSubstr("optimal"))));
}

TEST_F(Cli, BadUsageNamesItsCause) {
    const std::vector<std::pair<Words, std::string>> cases{
        {{"slove", ring}, "no command \"slove\""},
        {{"solve", ring, "--save", "lap.SVG"}, "use --draw"},
        {{"solve"}, "TRACK"},
        {{"solve", ring, "more"}, "\"more\" is one argument too many"},
        {{"solve", "--lap", "2", ring}, "no option \"--lap\""},
        {{"solve", ring, "--laps", "0"}, "--laps: expected a whole number"},
        {{"solve", ring, "--strategy", "luck"}, "astar"},
        {{"solve", ring, "--format", "scroll"}, "grid"},
        {{"solve", ring, "--start", "4"}, "x,y"},
        {{"solve", ring, "--start", "-2147483648,1"}, "from -500000 to 500000"},
        {{"solve", ring, "--threads", "-1"}, "--threads"},
        {{"solve", ring, "--time-limit", "nan"}, "--time-limit"},
        {{"solve", ring, "--memory-limit", "512"}, "512M"},
        {{"solve", ring, "--cell-size", "0"}, "--cell-size"},
        {{"solve", ring, "--draw", "lap.txt"}, ".svg"},
        {{"solve", "absent.track"}, "absent.track"},
        {{"convert", ring}, "--output"},
        {{"convert", ring, "-o", "ring.doc"}, ".track"},
        {{"convert", ring, "-o", "-"}, "--to"},
    };
    for (const auto& [arguments, cause] : cases) {
        SCOPED_TRACE(cause);
        const Result result = run(arguments);
        EXPECT_EQ(result.code, 2);
        EXPECT_THAT(result.out, IsEmpty());
        EXPECT_THAT(result.err, HasSubstr(cause));
        const Json answer = run_json(arguments, 2);
        EXPECT_EQ(answer.at("status"), "error");
        EXPECT_THAT(answer.at("message").get<std::string>(), HasSubstr(cause));
    }
}

TEST_F(Cli, BadInputNamesItsPlace) {
    write("stray.track", "#####\n#S?F#\n#####\n");
    EXPECT_THAT(run({"solve", "stray.track"}).err, StartsWith("stray.track:2:3: error: "));
    const Json finding = run_json({"solve", "stray.track"}, 2).at("findings").at(0);
    EXPECT_EQ(finding.at("line"), 2);
    EXPECT_EQ(finding.at("column"), 3);
    EXPECT_EQ(run_json({"solve", "not \xff UTF-8"}, 2).at("status"), "error");
}

TEST_F(Cli, WarningsGoToStandardErrorUnlessQuiet) {
    EXPECT_THAT(run({"solve", ring, "--cell-size", "1"}).err, HasSubstr("warning"));
    EXPECT_THAT(run({"--quiet", "solve", ring, "--cell-size", "1"}).err, IsEmpty());
}

TEST_F(Cli, OutputIsCheckedBeforeTheSearch) {
    std::filesystem::create_directory(path("folder.svg"));
    write("file", "");
    for (const std::string target : {"absent/lap.svg", "folder.svg", "file/lap.svg"}) {
        const Result result = run({"solve", ring, "--draw", target});
        EXPECT_EQ(result.code, 2);
        EXPECT_THAT(result.out, IsEmpty());
        EXPECT_THAT(result.err, HasSubstr(target));
    }
}

TEST_F(Cli, ConvertKeepsTheOptimum) {
    EXPECT_EQ(run_json({"convert", ring, "-o", "ring.JSON", "--laps", "3"}, 0).at("type"), "json");
    const Json answer = run_json({"solve", "ring.JSON"}, 0);
    EXPECT_EQ(answer.at("format"), "outline");
    EXPECT_EQ(answer.at("moves"), 31);
    const Result grid = run({"convert", "ring.JSON", "--to", "track", "-o", "-"});
    EXPECT_EQ(run_json({"solve", "-"}, 0, {.input = grid.out}).at("moves"), 31);
    EXPECT_EQ(run({"convert", ring, "-o", "ring.svg"}).code, 0);
    EXPECT_THAT(read("ring.svg"), StartsWith("<svg"));
    EXPECT_THAT(names(), ElementsAre("ring.JSON", "ring.svg"));
}

TEST_F(Cli, TheInputIsNeverReplacedUnasked) {
    write("mine.track", "S...F");
    std::filesystem::create_symlink("mine.track", path("link.svg"));
    EXPECT_EQ(run({"convert", "mine.track", "-o", "./mine.track"}).code, 2);
    EXPECT_EQ(run({"solve", "mine.track", "--draw", "link.svg"}).code, 2);
    EXPECT_EQ(read("mine.track"), "S...F");
    EXPECT_EQ(run({"convert", "mine.track", "-o", "mine.track", "--force", "--steering=5"}).code,
              0);
    EXPECT_THAT(read("mine.track"), HasSubstr("steering: 5"));
}

TEST_F(Cli, AClosedPipeIsQuietAndAFullDiskIsNot) {
    const Result piped =
        run({"solve", ring, "--draw", "lap.svg"}, {.output = Launch::Output::closed_pipe});
    EXPECT_EQ(piped.code, 0);
    EXPECT_THAT(piped.err, IsEmpty());
    EXPECT_THAT(names(), ElementsAre("lap.svg"));
    for (const Words& arguments : {Words{"solve", ring}, {"solve", ring, "--json"}, {"--help"}}) {
        const Result full = run(arguments, {.output = Launch::Output::full_disk});
        EXPECT_EQ(full.code, 2);
        EXPECT_THAT(full.err, HasSubstr("No space left"));
    }
}

TEST_F(Cli, ColourIsForTerminalsOnly) {
    const auto output = [&](const Launch& launch) { return run({"solve", "-"}, launch).out; };
    const std::string track = "S...F";
    EXPECT_THAT(output({track, Launch::Output::terminal}), HasSubstr("\x1b[1m"));
    EXPECT_THAT(output({track, Launch::Output::terminal, {"NO_COLOR=1"}}),
                AllOf(HasSubstr("moves"), Not(HasSubstr("\x1b"))));
    EXPECT_THAT(output({track}), AllOf(HasSubstr("moves"), Not(HasSubstr("\x1b"))));
}

TEST_F(Cli, AFileNameCannotSteerTheTerminal) {
    write("a\x1b[2J.track", "S...F");
    const Result result = run({"solve", "a\x1b[2J.track", "--verbose"});
    EXPECT_EQ(result.code, 0);
    EXPECT_THAT(result.out + result.err, Not(HasSubstr("\x1b")));
}

TEST_F(Cli, AFlagWithoutEffectGetsAWarning) {
    const auto warns = [&](const Words& command) {
        return run(command).err.find("has no effect") != std::string::npos;
    };
    EXPECT_TRUE(warns({"solve", ring, "--paper", "letter", "--draw", "a.svg"}));
    EXPECT_FALSE(warns({"solve", ring, "--paper", "letter", "--draw", "a.pdf"}));
    EXPECT_FALSE(warns({"convert", ring, "--paper", "letter", "-o", "b.pdf"}));
    EXPECT_TRUE(warns({"play", ring, "--players", "easy", "--level", "hard"}));
    EXPECT_FALSE(warns({"play", ring, "--players", "engine", "--level", "hard"}));
}

TEST_F(Cli, ALongListOfMovesMustBeAskedFor) {
    write("long.track", "S" + std::string(900, '.') + "F\nS" + std::string(900, '.') + "F\n");
    for (Words call : {Words{"solve", "long.track", "--save", "lap.json"},
                       {"duel", "long.track"},
                       {"review", "lap.json"}}) {
        EXPECT_THAT(run(call).out, HasSubstr("--all-moves lists the moves"));
        call.emplace_back("--all-moves");
        EXPECT_THAT(run(call).out, ContainsRegex("\n +41  "));
    }
}

TEST_F(Cli, ATableOfEqualRowsIsOneSentence) {
    write("lanes.track", "S....F\nS....F\n");
    EXPECT_THAT(run({"analyze", "lanes.track"}).out, HasSubstr("Every start is as fast"));
    EXPECT_THAT(run({"duel", "lanes.track"}).out, HasSubstr("All 2 pairs of starts"));
}

TEST_F(Cli, HelpIsAlsoAWord) {
    EXPECT_EQ(run({"help", "generate"}).out, run({"generate", "--help"}).out);
    EXPECT_THAT(run({"help", "generate"}).out, HasSubstr("(required)"));
    EXPECT_EQ(run({"help"}).code, 0);
}

TEST_F(Cli, AHopelessSpeedNeedsNoSearch) {
    const Result result = run({"hint", source_file("tracks/oval.track"), "--at", "15,3",
                               "--velocity", "1500,-1500", "--memory-limit", "1M"});
    EXPECT_EQ(result.code, 0) << result.out;
}

TEST_F(Cli, EveryCommandHasHelpWithAnExample) {
    const std::string help = run({"--help"}).out;
    const std::string heading = "Commands:\n";
    std::istringstream lines(help.substr(help.find(heading) + heading.size()));
    int commands = 0;
    for (std::string line; std::getline(lines, line) && !line.empty(); ++commands) {
        const std::string name = line.substr(2, line.find(' ', 2) - 2);
        const Result result = run({name, "--help"});
        EXPECT_EQ(result.code, 0);
        EXPECT_THAT(result.out, ContainsRegex("Examples:\n.*racetrack " + name));
        EXPECT_LT(result.out.find("Examples:"), result.out.find("Options:"));
        EXPECT_LE(std::ranges::count(result.out, '\n'), 36) << name;
        EXPECT_THAT(result.out, testing::Not(HasSubstr("--verbose")));
        EXPECT_THAT(run({name, "--help-all"}).out, HasSubstr("--verbose"));
    }
    EXPECT_GE(commands, 3);
    EXPECT_THAT(run({"--version"}).out, ContainsRegex("^racetrack [0-9]+\\.[0-9]+\\.[0-9]+\n$"));
    EXPECT_EQ(run({}).code, 2);
}

}  // namespace
}  // namespace racetrack::test
