#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <set>
#include <thread>

#include "tests/cli/program.hpp"

namespace racetrack::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

const std::string drawn = source_file("tests/cases/duel/draw-1.track");
const std::string held_up = source_file("tests/cases/duel/winner-held-up-1.track");

class Race : public testing::Test, public Folder {
protected:
    Race() { write("lanes.track", "S........F\nS........F\n"); }

    Json answer(Words arguments, const std::string& input = "", int code = 0) const {
        arguments.insert(arguments.begin(), "--json");
        const Result result = run(arguments, {.input = input});
        EXPECT_EQ(result.code, code) << result.out;
        return Json::parse(result.out);
    }
    std::string refusal(const Words& arguments, const std::string& input = "") const {
        return answer(arguments, input, 2).at("message");
    }
    Json two_humans(const std::string& keys, const Words& more = {}) const {
        Words arguments{"play", "lanes.track", "--players", "human,human", "--seed", "1"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return answer(arguments, keys);
    }
};

Json column(const Json& items, const std::string& key) {
    Json values = Json::array();
    for (const Json& item : items) values.push_back(item.at(key));
    return values;
}

TEST_F(Race, HintRatesNineMovesAloneAndWithARival) {
    const Json alone = answer({"hint", "lanes.track", "--at", "3,0", "--velocity", "2,0"});
    EXPECT_EQ(column(alone.at("options"), "outcome"),
              Json({"crash", "crash", "crash", "ok", "ok", "ok", "ok", "ok", "ok"}));
    EXPECT_EQ(column(alone.at("options"), "moves"), Json::parse("[null,null,null,3,3,2,3,3,2]"));

    const Words with_rival{"hint",       "lanes.track", "--at",    "3,0",
                           "--velocity", "2,0",         "--rival", "6,0"};
    const Json options = answer(with_rival).at("options");
    EXPECT_EQ(options[5].at("outcome"), "blocked");
    EXPECT_EQ(options[8].at("race"),
              Json::parse(R"({"winner":"first","moves":2,"proved":true,"winner_proved":true})"));
    EXPECT_THAT(run(with_rival).out, AllOf(HasSubstr("win in 2 for A, with key 3"),
                                           HasSubstr("A  4  5 B6"), HasSubstr("[6] 6,0  blocked")));
}

TEST_F(Race, HintKnowsWhichGatesArePassed) {
    write("gates.track", "checkpoints: any\n1..S.....3F\n");
    const auto moves = [&](const std::string& collected) {
        return answer({"hint", "gates.track", "--at", "3,0", "--collected", collected}).at("moves");
    };
    EXPECT_EQ(moves("1"), 4);
    EXPECT_GT(moves("3"), 4);
    EXPECT_THAT(run({"hint", "gates.track", "--at", "3,0", "--gates", "1"}).err,
                HasSubstr("--collected"));
    EXPECT_THAT(refusal({"hint", "gates.track", "--at", "3,0", "--collected", "2"}),
                HasSubstr("no checkpoint 2"));
    EXPECT_THAT(refusal({"hint", "gates.track", "--at", "3,0", "--gates", "3"}),
                HasSubstr("0 to 2"));

    const std::string behind = source_file("tests/cases/solve/circuit-50-grid-behind.track");
    const Json lap = answer({"solve", behind});
    const Json& start = lap.at("path")[0];
    const std::string node = start.at("x").dump() + "," + start.at("y").dump();
    EXPECT_EQ(answer({"hint", behind, "--at", node}).at("moves"), lap.at("moves"));
    EXPECT_LT(answer({"hint", behind, "--at", node, "--behind-line", "no"}).at("moves"), 5);
}

TEST_F(Race, HintRefusesWhatIsNoPosition) {
    EXPECT_THAT(refusal({"hint", "lanes.track"}), HasSubstr("--at"));
    EXPECT_THAT(refusal({"hint", "lanes.track", "--at", "3,2"}), HasSubstr("not on the road"));
    EXPECT_THAT(refusal({"hint", "lanes.track", "--at", "3,0", "--velocity", "9999,0"}),
                HasSubstr("too high"));
    EXPECT_THAT(refusal({"hint", "lanes.track", "--at", "3,0", "--rival", "3,0"}),
                HasSubstr("same node"));
    write("done.txt", "0,0\n0,-1\n");
    EXPECT_THAT(refusal({"hint", "lanes.track", "--after", "done.txt"}), HasSubstr("is over"));
}

TEST_F(Race, DuelPicksStartsAndProvesDraws) {
    const Json free = answer({"duel", drawn});
    EXPECT_EQ(column(free.at("pairs"), "winner"), Json({"draw", "first"}));
    EXPECT_EQ(free.at("winner"), "first");
    EXPECT_EQ(free.at("paths")[0].size(), free.at("moves").get<int>() + 1);
    for (const auto& [flag, node] :
         {std::pair{"--first", "1,2"}, {"--second", "1,3"}, {"--start", "1,2"}}) {
        const Json fixed = answer({"duel", drawn, flag, node});
        EXPECT_EQ(fixed.at("winner"), "draw");
        EXPECT_EQ(fixed.at("moves"), nullptr);
        EXPECT_EQ(fixed.at("proved"), true);
    }
}

TEST_F(Race, DuelMarksBlocksInEveryForm) {
    const Words race{"duel",   held_up,    "--first", "1,2",
                     "--draw", "race.svg", "--save",  "race.json"};
    EXPECT_THAT(column(answer(race).at("blocks"), "kind"),
                AllOf(Contains("blocked"), Contains("tactical")));
    EXPECT_THAT(run(race).out,
                AllOf(HasSubstr("wins in 16 moves, proved"), HasSubstr("A is blocked at")));
    EXPECT_THAT(read("race.svg"), AllOf(HasSubstr("blocked on"), HasSubstr("second car")));
    EXPECT_EQ(answer({"play", held_up, "--resume", "race.json"}).at("moves"), 16);
}

TEST_F(Race, ARaceNeedsTwoStarts) {
    write("one.track", "S....F\n");
    EXPECT_THAT(refusal({"duel", "one.track"}), HasSubstr("two starts"));
    EXPECT_THAT(refusal({"play", "one.track"}), HasSubstr("two starts"));
    EXPECT_THAT(refusal({"duel", "lanes.track", "--first", "0,0", "--second", "0,0"}),
                HasSubstr("two starts"));
    EXPECT_THAT(refusal({"duel", "one.track", "--second", "1,1"}), HasSubstr("not on the road"));
    EXPECT_EQ(answer({"duel", "one.track", "--second", "4,0"}).at("winner"), "second");
}

TEST_F(Race, ADrawThatDuelSavesIsReviewedAsOne) {
    const std::string track = source_file("tests/cases/duel/draw-2.track");
    EXPECT_EQ(run({"duel", track, "--first", "1,2", "--second", "1,1", "--save", "draw.json"}).code,
              0);
    EXPECT_EQ(answer({"review", track, "draw.json"}).at("status"), "draw");
}

TEST_F(Race, DuelAtALimitClaimsNothing) {
    const Json early = answer({"duel", circuit, "--memory-limit", "100K"}, "", 3);
    EXPECT_EQ(early.at("proved"), false);
    EXPECT_EQ(early.at("winner"), nullptr);

    // Room for the table of one car, and not for the race.
    const Json late = answer({"duel", circuit, "--memory-limit", "20M", "--threads", "1"}, "", 3);
    EXPECT_EQ(late.at("proved"), false);
    EXPECT_EQ(late.at("limit"), "memory");
    EXPECT_GT(late.at("no_win_before")[0], 100);
    EXPECT_GE(late.at("moves"), late.at("no_win_before")[late.at("winner") == "first" ? 0 : 1]);
    EXPECT_GT(late.at("paths")[0].size(), 100U);
}

TEST_F(Race, PlayTakesMovesHoweverTheyAreWritten) {
    const Json plain = two_humans("1\n1\n6\n6\n6\n6\n6\n6\n6\n");
    EXPECT_EQ(plain.at("status"), "finished");
    EXPECT_EQ(plain.at("winner"), "first");
    EXPECT_EQ(plain.at("moves"), 4);
    for (const char* keys :
         {"1 1 6666666", "\xEF\xBB\xBF(0, 0)\r\n0,1 # starts\r\n\r\ng G 3,0 3,1 666\r\n",
          "1\r1\r6 6 h 5 undo 6 6 6 6 6\r", "2 u 1 1 6666666 6 6"}) {
        EXPECT_EQ(two_humans(keys), plain) << keys;
    }
    EXPECT_THAT(names(), ElementsAre("lanes.track"));
}

TEST_F(Race, PlayPutsOutCarsThatCrashOrCollide) {
    const Json collided = two_humans("1 1 2 6666");
    EXPECT_EQ(collided.at("out"), Json({true, false}));
    EXPECT_EQ(collided.at("winner"), "second");
    EXPECT_EQ(two_humans("1 1 8 2").at("winner"), "draw");
    EXPECT_EQ(answer({"play", "lanes.track", "--players", "human"}, "1 4").at("status"), "crashed");
}

TEST_F(Race, PlayStopsAtABadMoveAndKeepsTheGame) {
    EXPECT_THAT(refusal({"play", "lanes.track", "--players", "human", "--save", "game.json"},
                        "1\n6\nfast\n6\n"),
                AllOf(HasSubstr(":3:"), HasSubstr("\"fast\" is no move")));
    EXPECT_EQ(answer({"hint", "lanes.track", "--after", "game.json"}).at("car").at("x"), 1);
    EXPECT_THAT(refusal({"play", "lanes.track", "--players", "human", "--steering", "5"}, "1 3"),
                HasSubstr("illegal"));
    EXPECT_THAT(refusal({"play", "lanes.track", "--players", "human"}, "7"),
                HasSubstr("no free start"));
}

TEST_F(Race, AResumedGameGoesOnAsItWouldHave) {
    const Words game{"play",    "lanes.track", "--players", "human,beginner", "--seed",   "3",
                     "--start", "0,0",         "--no-lot",  "--save",         "game.json"};
    const Json whole = answer(game, "5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5");
    EXPECT_EQ(whole.at("winner"), "second");
    EXPECT_EQ(answer(game, "5 5").at("status"), "unfinished");
    EXPECT_EQ(answer({"play", "lanes.track", "--resume", "game.json", "--save", "game.json"},
                     "u 5555555555555555555"),
              whole);
}

TEST_F(Race, TheSeedDecidesTheLot) {
    std::set<Json> orders;
    for (const char* seed : {"1", "2", "3", "4", "5", "6"}) {
        const Json players = answer({"play", "lanes.track", "--seed", seed}).at("players");
        EXPECT_EQ(answer({"play", "lanes.track", "--seed", seed}).at("players"), players);
        orders.insert(players);
    }
    EXPECT_EQ(orders.size(), 2U);
}

TEST_F(Race, EnginesEndAnEndlessDraw) {
    const std::string track = source_file("tests/cases/duel/draw-2.track");
    const Json game = answer({"play", track, "--players", "perfect,perfect", "--first", "1,2",
                              "--second", "1,1", "--think", "60", "--save", "game.json"});
    EXPECT_EQ(game.at("status"), "draw");
    EXPECT_THAT(game.at("out"), ElementsAre(false, false));
    EXPECT_EQ(game.at("match").at("is_repeated"), true);

    const Json review = answer({"review", track, "game.json"});
    EXPECT_EQ(review.at("status"), "draw");
    EXPECT_EQ(review.at("winner"), "draw");
    // People may play on.
    EXPECT_EQ(answer({"hint", track, "--after", "game.json"}).at("status"), "ok");
    const Json resumed =
        answer({"play", track, "--resume", "game.json", "--players", "human,human"}, "5\n");
    EXPECT_NE(resumed.at("paths"), game.at("paths"));
}

TEST_F(Race, PlayAndReviewGiveTheSameResult) {
    // A finish, a car out, both out, a break, a third repetition, and playing on from that.
    for (const char* moves : {"6 6 6 6 6 6 6", "8 6 6 6 6", "8 2", "6 6", "5 5 5 5", "5 5 5 5 6"}) {
        const Json game = answer({"play", "lanes.track", "--players", "human,human", "--first",
                                  "0,0", "--second", "0,1", "--save", "game.json"},
                                 moves);
        const Json review = answer({"review", "lanes.track", "game.json"});
        for (const char* key : {"winner", "moves", "match"}) {
            EXPECT_EQ(review.at(key), game.at(key)) << moves;
        }
    }
}

TEST_F(Race, EnginesOwnUpToGuesses) {
    const Words engines{"play", drawn, "--players", "perfect,perfect", "--first", "1,2", "--think"};
    const auto thinking = [&](const std::string& seconds) {
        Words arguments = engines;
        arguments.push_back(seconds);
        return arguments;
    };
    const Json game = answer(thinking("60"));
    EXPECT_EQ(game.at("status"), "draw");
    EXPECT_EQ(game.at("unproved_moves"), 0);
    EXPECT_THAT(run(thinking("60")).out, Not(HasSubstr("unproved")));
    EXPECT_THAT(run(thinking("1e-12")).out, HasSubstr("(unproved)"));
}

/// `play` on a terminal of its own.
class Seated {
public:
    explicit Seated(const Folder& folder) : master_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
        if (grantpt(master_) != 0 || unlockpt(master_) != 0)
            throw std::runtime_error("no terminal");
        const int terminal = open(ptsname(master_), O_RDWR | O_NOCTTY | O_CLOEXEC);
        const std::string place = folder.path();
        child_ = fork();
        if (child_ == 0) {
            for (const int stream : {0, 1, 2}) dup2(terminal, stream);
            alarm(60);
            const std::array<char*, 1> no_variables{};
            if (chdir(place.c_str()) == 0) {
                execle(RACETRACK_PROGRAM, "racetrack", "play", "lanes.track", "--players", "human",
                       nullptr, no_variables.data());
            }
            _exit(127);
        }
        close(terminal);
    }
    Seated(const Seated&) = delete;
    Seated& operator=(const Seated&) = delete;
    ~Seated() { close(master_); }

    bool shows(std::string_view text) const {
        std::string seen;
        for (char byte = 0; !seen.ends_with(text); seen += byte) {
            if (::read(master_, &byte, 1) != 1) return false;
        }
        return true;
    }
    void wait_until_it_listens() const {
        for (int i = 0; i < 20'000 && reads_lines(); ++i)
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    void press(std::string_view key) const {
        wait_until_it_listens();
        EXPECT_EQ(::write(master_, key.data(), key.size()), std::ssize(key));
    }
    void send(int signal) const {
        wait_until_it_listens();
        kill(child_, signal);
    }
    bool reads_lines() const {
        termios mode{};
        return tcgetattr(master_, &mode) == 0 && (mode.c_lflag & ICANON) != 0;
    }
    int status() const {
        int status = -1;
        waitpid(child_, &status, 0);
        return status;
    }

private:
    int master_;
    pid_t child_;
};

TEST_F(Race, EveryWayToLeaveRestoresTheTerminalAndSavesTheGame) {
    const std::vector<std::pair<std::string, int>> ways{
        {"q", 0}, {"\x03", 0}, {"\x04", 0}, {"", SIGTERM}, {"", SIGHUP}};
    for (int number = 1; const auto& [key, signal] : ways) {
        const Seated player(*this);
        for (const auto& [prompt, reply] : {std::pair{"pick a start", "1"},
                                            {"move 1", "\x1b[C"},
                                            {"move 2", "8"},
                                            {"Really?", "n"},
                                            {"move 2", "g"}}) {
            ASSERT_TRUE(player.shows(prompt));
            player.press(reply);
        }
        ASSERT_TRUE(player.shows("move 3"));
        signal == 0 ? player.press(key) : player.send(signal);
        const std::string file = "racetrack-game-" + std::to_string(number++) + ".json";
        ASSERT_TRUE(player.shows("--resume " + file));
        EXPECT_EQ(player.status(), 0);
        EXPECT_TRUE(player.reads_lines());
        EXPECT_EQ(answer({"hint", "lanes.track", "--after", file}).at("car").at("x"), 3);
    }
}

}  // namespace
}  // namespace racetrack::test
