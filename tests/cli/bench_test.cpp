#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/cli/program.hpp"

namespace racetrack::test {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const std::string large = source_file("tests/cases/solve/circuit-300.track");
const std::string three_moves = "S.....F\n";

class BenchCli : public testing::Test, public Folder {
protected:
    BenchCli() { write("a.track", three_moves); }

    Json runs(Words arguments) const {
        arguments.insert(arguments.begin(), {"bench", "--json"});
        const Result result = run(arguments);
        EXPECT_EQ(result.code, 0) << result.err;
        return Json::parse(result.out).at("runs");
    }

    Result expecting(const std::string& table) const {
        write("expected.tsv", table);
        return run({"bench", "a.track", "--strategies", "bfs", "--expect", "expected.tsv"});
    }
};

TEST_F(BenchCli, MeasuresEveryStrategyAgainstTheOptimum) {
    const int optimum = Json::parse(run({"solve", ring, "--json"}).out).at("moves");
    const Json rows = runs({ring, "--strategies", "all", "--repeats", "2"});
    EXPECT_GE(rows.size(), 13);
    for (const Json& row : rows) {
        SCOPED_TRACE(row.dump());
        if (row.at("limit") == "gave-up" && row.at("exact") == false) continue;
        EXPECT_EQ(row.at("status"), "solved");
        EXPECT_EQ(row.at("moves"), optimum + row.at("gap").get<int>());
        EXPECT_EQ(row.at("repeats"), 2);
        for (const char* key : {"expanded", "generated", "seconds", "peak_bytes"}) {
            EXPECT_GT(row.at(key), 0) << key;
        }
    }
}

TEST_F(BenchCli, ComparesHeuristics) {
    const Json rows = runs({ring, "--strategies", "astar:none, astar:bands"});
    EXPECT_EQ(rows.at(1).at("strategy"), "astar:bands");
    EXPECT_LT(rows.at(1).at("expanded"), rows.at(0).at("expanded"));
}

TEST_F(BenchCli, ComparesTheAlgorithmsForChance) {
    write("b.track", "slip: 0.2\ncrash: restart\nS....\n###..\n###FF\n");
    const double value = Json::parse(run({"policy", "b.track", "--json"}).out).at("value");
    const Json rows = runs({"b.track", "--algorithms", "vi,all", "--epsilon", "0.01", "--repeats",
                            "2", "--report", "b.html"});
    ASSERT_EQ(rows.size(), 4);
    for (const Json& row : rows) {
        SCOPED_TRACE(row.dump());
        EXPECT_EQ(row.at("status"), "solved");
        EXPECT_EQ(row.at("ran"), row.at("strategy"));
        EXPECT_EQ(row.at("optimum"), nullptr);
        EXPECT_NEAR(row.at("value"), value, 0.011);
        EXPECT_NEAR(row.at("lower"), row.at("upper"), 0.01);
        for (const char* key : {"backups", "states", "peak_bytes"})
            EXPECT_GT(row.at(key), 0) << key;
    }
    EXPECT_THAT(read("b.html"), AllOf(HasSubstr("Gap against time"), HasSubstr("<title>ilao: "),
                                      Not(HasSubstr("nan"))));
}

TEST_F(BenchCli, SkipsHeuristicSearchesForAProbability) {
    const Json rows = runs({"a.track", "--algorithms", "vi,lrtdp", "--slip", "0.1"});
    EXPECT_NEAR(rows.at(0).at("value"), 1, 1e-4);
    EXPECT_EQ(rows.at(1).at("status"), "skipped");
    EXPECT_EQ(rows.at(1).at("lower"), nullptr);
}

TEST_F(BenchCli, KeepsTheOptionsOfStrategiesAndAlgorithmsApart) {
    EXPECT_EQ(run({"bench", "a.track", "--epsilon", "0.1"}).code, 2);
    EXPECT_EQ(run({"bench", "a.track", "--algorithms", "vi", "--strategies", "bfs"}).code, 2);
}

TEST_F(BenchCli, LosesOnlyItsOwnRowToALimit) {
    const Json rows = runs({large, "a.track", "--strategies", "bfs", "--memory-limit", "8M"});
    EXPECT_EQ(rows.at(0).at("limit"), "memory");
    EXPECT_EQ(rows.at(0).at("moves"), nullptr);
    EXPECT_EQ(rows.at(1).at("moves"), 3);
    EXPECT_LT(rows.at(1).at("peak_bytes"), rows.at(0).at("peak_bytes"));
    EXPECT_EQ(runs({large, "--time-limit", "1e-9"}).at(0).at("limit"), "time");
}

TEST_F(BenchCli, SkipsWhatIsNoTrackOnlyInAFolder) {
    write("notes.md", "Some notes\n");
    const Result result = run({"bench", ".", "--strategies", "bfs", "--json"});
    EXPECT_EQ(result.code, 0);
    EXPECT_EQ(Json::parse(result.out).at("runs").size(), 1);
    EXPECT_EQ(Json::parse(result.out).at("skipped").at(0).at("file"), "./notes.md");
    EXPECT_EQ(run({"bench", "a.track", "notes.md"}).code, 2);
    write("expected.tsv", "file\tmoves\na.track\t3\nnotes.md\t5\n");
    EXPECT_EQ(run({"bench", ".", "--expect", "expected.tsv"}).code, 1);
}

TEST_F(BenchCli, ReadsStandardInputOnceForAllRuns) {
    const Result result = run({"bench", "-", "--repeats", "2"}, {.input = three_moves});
    EXPECT_THAT(result.out, AllOf(HasSubstr("optimum 3 moves"), HasSubstr("3 of 3 runs gave")));
}

TEST_F(BenchCli, WritesRowsThatCanBeJoinedAndStayText) {
    write("=b,\"c\".track", three_moves);
    EXPECT_EQ(run({"bench", "a.track", "--strategies", "bfs", "--csv", "a.csv"}).code, 0);
    const std::string first = read("a.csv");
    EXPECT_THAT(first, AllOf(StartsWith("track,strategy,status,limit,moves,optimum,gap,"),
                             HasSubstr("\na.track,bfs,solved,,3,3,0,")));
    const std::string second =
        run({"bench", "=b,\"c\".track", "--strategies", "bfs", "--csv", "-", "--no-header"}).out;
    EXPECT_THAT(second, StartsWith(R"("'=b,""c"".track",bfs,solved,)"));
    EXPECT_EQ(std::ranges::count(first, ','), 2 * (std::ranges::count(second, ',') - 1));
}

TEST_F(BenchCli, ExitsWithOneAtAnUnexpectedAnswer) {
    for (const std::string moves : {"2", "4", "none"}) {
        const Result result = expecting("file\tmoves\na.track\t" + moves);
        EXPECT_EQ(result.code, 1);
        EXPECT_THAT(result.err, HasSubstr("a.track: bfs found 3 moves, but the expectation is"));
    }
}

TEST_F(BenchCli, ReadsExpectationsAsSpreadsheetsSaveThem) {
    for (const char* table : {"file\tmoves\tmore\na.track\t3\tx\nb.track\t-\t\n",
                              "\xEF\xBB\xBFMy tracks\r\n\r\nMoves;File\r\n3;\"a.track\"\r\n;\r\n",
                              "file,moves\n# A remark\n.\\a.track , 3.0\n"}) {
        EXPECT_THAT(expecting(table).out, HasSubstr("Proved 1 of 1 expected value.")) << table;
    }
}

TEST_F(BenchCli, NamesTheFaultInExpectations) {
    for (const auto& [table, message] :
         {std::pair{"a.track\t3\n", "no row names the columns"},
          {"file\tmoves\na.track\tthree\n", "expected.tsv:2: error: moves must be"},
          {"file\tmoves\na.track\n", "expected.tsv:2: error: this row needs"},
          {"file,moves\n\"a.track,3\n", "expected.tsv:2: error: a quotation mark"},
          {"file,moves\na.track,3\na.track,4\n", "expected.tsv:3: error: \"a.track\" has other"},
          {"", "was the table saved?"},
          {"file,moves\nb.track,3\n", "none of these tracks"}}) {
        const Result result = expecting(table);
        EXPECT_EQ(result.code, 2);
        EXPECT_THAT(result.err, HasSubstr(message));
    }
}

TEST_F(BenchCli, HoldsANamesakeToARowOnlyIfTheRowsOwnFileIsMissing) {
    std::filesystem::create_directory(path("other"));
    write("other/expected.tsv", "file\tmoves\na.track\t9\n");
    EXPECT_EQ(run({"bench", "a.track", "--expect", "other/expected.tsv"}).code, 1);
    write("other/a.track", three_moves);
    EXPECT_EQ(run({"bench", "a.track", "--expect", "other/expected.tsv"}).code, 2);
}

TEST_F(BenchCli, WritesAReportThatStandsAlone) {
    write("<script>.track", three_moves);
    EXPECT_EQ(run({"bench", "<script>.track", ring, "--report", "report.html"}).code, 0);
    const std::string page = read("report.html");
    EXPECT_THAT(page, AllOf(HasSubstr("&#60;script&#62;.track"), Not(HasSubstr("<script")),
                            Not(HasSubstr("src=")), Not(HasSubstr("<link"))));
    const auto count = [&](const std::string& part) {
        int found = 0;
        for (std::size_t at = 0; (at = page.find(part, at + 1)) != std::string::npos;) ++found;
        return found;
    };
    EXPECT_EQ(count("<svg class=\"chart\""), 5);
    EXPECT_EQ(count("<figure>"), 2 * 3);
}

TEST_F(BenchCli, JoinsEarlierRunsWithoutLoss) {
    write("=b,\"c\".track", three_moves);
    for (const Words& how : {Words{"--strategies", "all", "--weight", "1,3"},
                             {"--algorithms", "all", "--slip", "0.1", "--crash", "restart"}}) {
        const auto part = [&](Words words) {
            words.insert(words.end(), how.begin(), how.end());
            return run(words).out;
        };
        const std::string first = part({"bench", "a.track", "--csv", "-", "--threads", "1"});
        const std::string second =
            part({"bench", "=b,\"c\".track", "--csv", "-", "--time-limit", "99"});
        write("1.csv", first);
        write("2.csv", second);
        EXPECT_EQ(
            run({"bench", "--from-csv", "1.csv", "2.csv", "--csv", "-", "--report", "r.html"}).out,
            first + second.substr(second.find('\n') + 1));
        EXPECT_THAT(read("r.html"), AllOf(HasSubstr("2 tracks"), HasSubstr("2 of 2")));
    }
}

TEST_F(BenchCli, ReadsRowsAsSpreadsheetsSaveThemAndChecksThemAgainstEachOther) {
    write("1.csv",
          "\xEF\xBB\xBFsep=;\r\nNodes;Track;Strategy;Status;Moves;Expanded;Seconds;Peak Bytes\r\n"
          "7;\"a;b\";bfs;solved;3;1,2E+07;0,25;640\r\n;;;;;;;\r\n");
    const Json row = runs({"--from-csv", "1.csv"}).at(0);
    EXPECT_EQ(row.at("expanded"), 12'000'000);
    EXPECT_EQ(row.at("seconds"), 0.25);
    EXPECT_EQ(row.at("peak_bytes"), 640);
    write("2.csv",
          "track,strategy,status,moves,expanded,seconds,nodes\na;b,astar,solved,4,9,1,7\n");
    EXPECT_EQ(run({"bench", "--from-csv", "1.csv", "2.csv"}).code, 1);
    EXPECT_EQ(run({"bench", "--from-csv", "1.csv", "--strategies", "bfs"}).code, 2);
}

TEST_F(BenchCli, NamesTheFaultInEarlierRows) {
    for (const auto& [row, fault] : {std::pair("b,bfs,solved,3", "cut short"),
                                     {"b,bfs,solved,3,\"1,000\",1,7", "plain digits"},
                                     {"b,bfs,solved,,9,1,7", "moves must be"},
                                     {"b,bfs,won,3,9,1,7", "status must be"},
                                     {"b,quick,solved,3,9,1,7", "quick"},
                                     {"a,bfs,solved,3,9,1,7", "keep one"}}) {
        write("1.csv", std::string("track,strategy,status,moves,expanded,seconds,nodes\n"
                                   "a,bfs,solved,3,9,1,7\n") +
                           row);
        const Result result = run({"bench", "--from-csv", "1.csv"});
        EXPECT_EQ(result.code, 2);
        EXPECT_THAT(result.err, AllOf(HasSubstr("1.csv:3"), HasSubstr(fault)));
    }
}

TEST_F(BenchCli, CountsATrialSweepThatFindsTheLine) {
    write("b.track", "checkpoints: any\nS.1.2.3.4.5.6.F\n");
    const Json row = runs({"b.track", "--strategies", "guided-sweep"}).at(0);
    EXPECT_GE(row.at("expanded"), row.at("moves"));
}

TEST_F(BenchCli, RunsEachValueOfAList) {
    const Json rows = runs({ring, "--strategies", "weighted-astar,bfs", "--weight", "1,5"});
    ASSERT_EQ(rows.size(), 3);
    EXPECT_EQ(rows[0].at("strategy"), "weighted-astar@1");
    EXPECT_EQ(rows[1].at("tuning"), "weight 5");
    EXPECT_NE(rows[0].at("expanded"), rows[1].at("expanded"));
}

TEST_F(BenchCli, MakesSolvableSuitesOfRisingSizeFromASeed) {
    const auto nodes = [&](const std::string& suite, const std::string& seed) {
        std::vector<int> counts;
        for (const Json& row :
             runs({"--suite", suite, "--sizes", "20,45", "--seed", seed, "--strategies", "bfs"})) {
            EXPECT_EQ(row.at("status"), "solved");
            counts.insert(counts.end(),
                          {row.at("nodes").get<int>(), row.at("expanded").get<int>()});
        }
        return counts;
    };
    for (const char* suite : {"circuits", "fields", "mazes"}) {
        const std::vector<int> counts = nodes(suite, "1");
        EXPECT_LT(counts.at(0), counts.at(2));
        EXPECT_EQ(nodes(suite, "1"), counts);
        EXPECT_NE(nodes(suite, "2"), counts);
    }
}

TEST_F(BenchCli, AnimatesEachSearchUpToItsCount) {
    const Json rows = runs({"a.track", "--strategies", "bfs,astar", "--animation", "a.html"});
    const std::string page = read("a.html");
    EXPECT_THAT(page, AllOf(HasSubstr("searching, 0 states"), HasSubstr("animation-delay:5s"),
                            Not(HasSubstr("<script"))));
    for (const Json& row : rows)
        EXPECT_THAT(page, HasSubstr(row.at("strategy").get<std::string>() + "</b><span>3 moves, " +
                                    row.at("expanded").dump() + " states"));
}

TEST_F(BenchCli, StillWritesItsFilesAtCtrlC) {
    const Result result = run({"bench", large, "--strategies", "bfs,astar", "--repeats", "10000",
                               "--csv", "rows.csv", "--verbose"},
                              {.interrupt_at = "track 1 of 1"});
    EXPECT_EQ(result.code, 3);
    EXPECT_THAT(result.out, HasSubstr("Interrupted."));
    EXPECT_THAT(read("rows.csv"), StartsWith("track,"));
}

TEST_F(BenchCli, SolveTakesAndRefusesTheSameTuning) {
    EXPECT_THAT(run({"solve", "a.track", "--strategy", "astar:road", "--json"}).out,
                HasSubstr(R"("strategy":"astar","heuristic":"road")"));
    EXPECT_EQ(run({"solve", "a.track", "--strategy", "sweep:road"}).code, 2);
    for (const auto& [flag, strategy] :
         {std::pair("--heuristic=road", "bucket-astar"), std::pair("--weight=3", "weighted-astar"),
          std::pair("--beam-width=30", "beam"), std::pair("--look-ahead=4", "look-ahead")}) {
        EXPECT_THAT(run({"solve", "a.track", flag}).err, HasSubstr(strategy));
        EXPECT_THAT(run({"bench", "a.track", flag, "--strategies", "sweep"}).err,
                    HasSubstr(strategy));
        EXPECT_EQ(run({"solve", "a.track", flag, "--strategy", strategy}).code, 0);
        EXPECT_EQ(run({"bench", "a.track", flag, "--strategies", strategy}).code, 0);
    }
}

TEST_F(BenchCli, RefusesBadUsageBeforeItRuns) {
    for (Words words : {Words{"--strategies", "quick"},
                        {"--strategies", "sweep:road"},
                        {"--strategies", "sweep", "--heuristic", "road"},
                        {"--strategies", "sweep,beam", "--weight", "3"},
                        {"--strategies", "sweep", "--weight", "3,2"},
                        {"--strategies", "weighted-astar", "--weight", "3,x"},
                        {"--seed", "3"},
                        {"--algorithms", "vi", "--animation", "x"},
                        {"--repeats", "0"},
                        {"--csv", "a.track"},
                        {"--csv", "x", "--report", "./x"},
                        {"--csv", "-", "--json"},
                        {"--no-header"}}) {
        words.insert(words.begin(), {"bench", "a.track"});
        EXPECT_EQ(run(words).code, 2) << words.back();
    }
    EXPECT_THAT(names(), ElementsAre("a.track"));
    EXPECT_EQ(read("a.track"), three_moves);
}

}  // namespace
}  // namespace racetrack::test
