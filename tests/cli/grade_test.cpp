#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/cli/program.hpp"

namespace racetrack::test {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class GradeCli : public testing::Test, public Folder {
protected:
    GradeCli() {
        write("a.track", "S.....F\n");
        write("wide.track", "S.....F\nS.....F\n");
        // Its arguments are its start and its moves. It repeats the last.
        write("drive", R"(while read -r line; do
            printf '%s\n' "$line" >>heard
            case $line in *'"ask":"nothing"'*) continue ;; esac
            echo "$1"; [ $# = 1 ] || shift
        done)");
    }

    Json report(Words arguments) const {
        arguments.emplace_back("--json");
        const Result result = run(arguments);
        EXPECT_EQ(result.code, 0) << result.err;
        return Json::parse(result.out);
    }

    Json graded(const std::string& agent, Words more = {}) const {
        more.insert(more.begin(), {"grade", "a.track", "--agent", agent});
        return report(more).at("runs").at(0);
    }

    std::vector<Json> heard() const {
        std::vector<Json> messages;
        std::istringstream lines(read("heard"));
        for (std::string line; std::getline(lines, line);) messages.push_back(Json::parse(line));
        return messages;
    }

    bool is_alive(const std::string& file) const { return kill(std::stoi(read(file)), 0) == 0; }

    const std::string optimal_ = "sh drive 0,0 1,0";
    /// Leaves a process in a session of its own, whose parent is gone.
    const std::string detaching_ =
        "(setsid sh -c 'echo $$ >stray; exec sleep 600' &); until [ -s stray ]; do :; done; ";
};

TEST_F(GradeCli, AsksByTheProtocolAndRatesNoOption) {
    const Json row = graded(optimal_);
    EXPECT_EQ(row["status"], "finished");
    EXPECT_EQ(row["moves"], 3);
    EXPECT_EQ(row["optimum"], 3);
    EXPECT_EQ(row["first_costly_move"], nullptr);

    const std::vector<Json> messages = heard();
    ASSERT_EQ(messages.size(), 6);
    EXPECT_THAT(messages[0]["track"]["rows"], ElementsAre("S.....F"));
    EXPECT_EQ(messages[0]["rules"]["laps"], 1);
    EXPECT_EQ(messages[1]["starts"], Json::parse(R"([{"x":0,"y":0}])"));
    EXPECT_EQ(messages[3]["car"]["vx"], 1);
    EXPECT_EQ(messages[3]["others"], Json::array());
    EXPECT_EQ(messages[4]["options"].size(), 9);
    EXPECT_EQ(messages[4]["options"][5],
              Json::parse(R"({"ax":1,"ay":0,"outcome":"finish","x":6,"y":0})"));
    EXPECT_EQ(messages[5]["result"]["status"], "finished");
}

TEST_F(GradeCli, NamesTheFirstCostlyMoveOrStart) {
    const Json row = graded("sh drive 0,0 1,0 0,0");
    EXPECT_EQ(row["moves"], 6);
    EXPECT_EQ(row["gap"], 3);
    EXPECT_EQ(row["first_costly_move"], 2);
    EXPECT_EQ(row["better_x"], 3);

    write("a.track", "S....SF\n");
    const Json far = graded(optimal_);
    EXPECT_EQ(far["first_costly_move"], 0);
    EXPECT_EQ(far["cost"], 2);
    EXPECT_EQ(far["better_x"], 5);
}

TEST_F(GradeCli, ABrokenAgentCostsOnlyItsOwnRow) {
    const std::vector<std::pair<std::string, std::string>> cases{{"sh drive 0,0 0,1", "crashed"},
                                                                 {"sh drive 0,0 2,0", "illegal"},
                                                                 {"sh drive 3,0", "illegal"},
                                                                 {"yes nonsense", "illegal"},
                                                                 {"cat /dev/zero", "illegal"},
                                                                 {"yes 0,0", "timeout"},
                                                                 {"exit 3", "died"},
                                                                 {"kill -KILL 0", "died"},
                                                                 {"./missing", "died"},
                                                                 {optimal_, "finished"}};
    Words arguments{"grade", "a.track", "--report", "marks.html", "--save", "games"};
    for (const auto& [agent, status] : cases) arguments.insert(arguments.end(), {"--agent", agent});
    const Json rows = report(arguments).at("runs");
    ASSERT_EQ(rows.size(), cases.size());
    for (std::size_t i = 0; i < cases.size(); ++i)
        EXPECT_EQ(rows[i]["status"], cases[i].second) << rows[i];
    EXPECT_THAT(rows[6]["note"], HasSubstr("exit code 3"));
    EXPECT_EQ(report({"review", "a.track", rows.back()["saved"]})["moves"], 3);
}

TEST_F(GradeCli, SilenceAndChatterRunOutOfTime) {
    for (const char* agent : {"sleep 600", "yes >&2", "exec >&-; sleep 600"}) {
        const Json row = graded(agent, {"--answer-time", "0.1"});
        EXPECT_EQ(row["status"], "timeout") << agent;
        EXPECT_LE(row["log"].get<std::string>().size(), 2048);
    }
    EXPECT_THAT(graded("sleep 600", {"--race-time", "0.1"})["note"], HasSubstr("for the race"));
}

TEST_F(GradeCli, NoProcessIsLeftBehind) {
    for (const std::string ending : {"exit", "echo nonsense; sleep 600", "sh drive 0,0 1,0"}) {
        write("stray", "");
        graded(detaching_ + ending);
        EXPECT_FALSE(is_alive("stray")) << ending;
    }
}

TEST_F(GradeCli, UnderChanceTheMeanOfSeededRacesMeetsTheValue) {
    const Words chance{"--slip", "0.3", "--crash", "stop", "--races", "60"};
    const Json row = graded(optimal_, chance);
    const Json policy = report({"policy", "a.track", "--slip", "0.3", "--crash", "stop"});
    EXPECT_EQ(row["races"], 60);
    EXPECT_EQ(row["value"], policy["value"]);
    EXPECT_GT(row["standard_error"], 0);
    EXPECT_NEAR(row["mean"], row["value"], 4 * row["standard_error"].get<double>());
    EXPECT_EQ(graded(optimal_, chance), row);

    const Json broken = graded("exit", chance);
    EXPECT_EQ(broken["races"], 1);
    EXPECT_EQ(broken["mean"], nullptr);
}

TEST_F(GradeCli, UsersTextStaysText) {
    const Result result =
        run({"grade", "a.track", "--csv", "marks.csv", "--report", "marks.html", "--save", "games",
             "--agent", "printf '<b>\\033[2J\\n' | tee /dev/stderr # ../<i>\033", "--agent",
             "=1,\"2\"", "--agent", optimal_ + " # ../../up"});
    EXPECT_THAT(result.err, HasSubstr("runs with your rights"));
    EXPECT_THAT(result.out, Not(HasSubstr("\033")));
    EXPECT_THAT(read("marks.csv"), HasSubstr("\n\"'=1,\"\"2\"\"\",a.track,died,"));
    EXPECT_THAT(read("marks.html"), AllOf(HasSubstr("<svg"), HasSubstr("&#60;i&#62;"),
                                          Not(HasSubstr("<i>")), Not(HasSubstr("\033"))));
    EXPECT_THAT(read("games/3-1-sh-drive-0-0-1-0-up-on-a.json"), Not(HasSubstr("drive")));
}

TEST_F(GradeCli, AnAgentTakesASeatInPlay) {
    const Json game = report({"play", "wide.track", "--players", "agent,agent", "--seed", "1",
                              "--agent", optimal_, "--agent", "sh drive 0,1 1,0 0,0"});
    const int winner = game["places"][0] == 1 ? 0 : 1;
    EXPECT_EQ(game["moves"], 3);
    EXPECT_EQ(game["paths"][winner][0]["y"], 0);
    const auto sees_rival = [](const Json& message) {
        return message.value("others", Json()).size() == 1;
    };
    EXPECT_THAT(heard(), testing::Contains(testing::Truly(sees_rival)));
}

TEST_F(GradeCli, OnlyTheUserNamesTheCommandOfAResumedGame) {
    const Json left = report({"play", "a.track", "--players", "agent", "--save", "game.json",
                              "--agent", "sh drive 0,0 1,0 5,5"});
    EXPECT_EQ(left["agent_failure"]["status"], "illegal");
    const Words resume{"play", "a.track", "--resume", "game.json"};
    EXPECT_THAT(run(resume).err, HasSubstr("a command for each"));
    EXPECT_EQ(
        report({"play", "a.track", "--resume", "game.json", "--agent", "sh drive 1,0"})["moves"],
        3);

    Json forged = Json::parse(read("game.json"));
    forged["play"]["players"][0] = "touch started";
    write("game.json", forged.dump());
    EXPECT_EQ(run(resume).code, 2);
    EXPECT_THAT(names(), Not(testing::Contains("started")));
}

TEST_F(GradeCli, TheSampleFinishesALap) {
    const Json rows = report({"grade", source_file("tracks/oval.track"), "--agent",
                              "python3 '" + source_file("docs/agent.py") + "'"})["runs"];
    EXPECT_EQ(rows[0]["status"], "finished") << rows;
}

}  // namespace
}  // namespace racetrack::test
