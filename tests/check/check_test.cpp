#include "solver/check/check.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "solver/check/lanes.hpp"
#include "solver/io/formats/formats.hpp"
#include "solver/io/load.hpp"
#include "solver/search/solve.hpp"
#include "tests/check/checked.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_track.hpp"

namespace racetrack::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;

TEST(Check, HoldsEveryCase) {
    for (CaseRow& row : read_cases("check.tsv")) {
        SCOPED_TRACE(row["file"]);
        const CheckReport report = checked(read_draft(case_path(row["file"])));
        if (row["code"] == "-") {
            EXPECT_EQ(report.is_valid(), true);
            EXPECT_THAT(codes(report), Not(Contains("wall-gap")));
            continue;
        }
        const auto found = std::ranges::find(report.findings, row["code"], &Finding::code);
        ASSERT_NE(found, report.findings.end());
        EXPECT_THAT(row["severity"], ::testing::AnyOf("any", to_string(found->severity)));
        if (const std::string place = row["within_two_squares_of"]; place != "-") {
            const Vec node{std::stoi(place), std::stoi(place.substr(place.find(',') + 1))};
            EXPECT_TRUE(finds(report, row["code"], to_point(node), 2));
        }
    }
}

TEST(Check, FindsNoFaultInTheBundledTracks) {
    for (const auto& entry : std::filesystem::directory_iterator(RACETRACK_SOURCE_DIR "/tracks")) {
        if (entry.path().extension() == ".md") continue;
        const CheckReport report = checked(read_draft(entry.path()));
        EXPECT_EQ(report.is_valid(), true) << entry;
        EXPECT_THAT(codes(report), ::testing::Each("unfair-start")) << entry;
    }
}

TEST(Check, SumsUpATrack) {
    const CheckReport report = checked(
        "SS..........\nSS..........\n#########...\n"
        "FF..........\nFF..........\n");
    ASSERT_TRUE(report.summary);
    EXPECT_EQ(report.summary->narrowest->lanes, 2);
    ASSERT_EQ(report.summary->bends.size(), 1);
    EXPECT_TRUE(report.summary->bends.front().is_sharp);
    EXPECT_GE(report.summary->bends.front().at.x, 8);

    const TrackSummary strip = *checked("S.........F\nS.........F\n").summary;
    EXPECT_EQ(strip.moves(), 4);
    EXPECT_EQ(strip.length, 10);
    EXPECT_EQ(strip.top_speed, 4);
    EXPECT_EQ(strip.race->assessment.value, (Value{0, 4}));
}

TEST(Check, GivesTheRaceOnlyWithinItsAllowance) {
    const Draft draft = read_draft(RACETRACK_SOURCE_DIR "/tracks/harbour.track");
    const CheckReport report = checked(draft, {.duel_bytes = 4 << 20});
    EXPECT_EQ(report.is_valid(), true);
    EXPECT_FALSE(report.summary->race);
    EXPECT_EQ(report.summary->no_duel, NoDuel::limit);
}

TEST(Check, SaysWhyThereIsNoDuel) {
    EXPECT_EQ(checked("S..F\nS..F\n").summary->no_duel, std::nullopt);
    EXPECT_EQ(checked("S..F\n").summary->no_duel, NoDuel::one_start);
    EXPECT_EQ(checked(std::string(65, 'S') + "..F\n").summary->no_duel, NoDuel::many_starts);
    EXPECT_EQ(checked(parse_draft("SS..F\n", "typed")).summary->no_duel, NoDuel::not_asked);
}

TEST(Check, ClaimsNothingAtALimit) {
    SearchContext context({.memory_bytes = 1});
    const CheckReport report = check(parse_draft("S.#.F\nS.#.F\n", "typed"), {}, context);
    EXPECT_EQ(report.limit, Limit::memory);
    EXPECT_EQ(report.is_valid(), std::nullopt);
    EXPECT_THAT(report.findings, IsEmpty());
}

TEST(Check, LetsCarsFlyThroughANeckWithoutANode) {
    const CheckReport report = checked(read_draft(case_path("solve/neck-without-node.json")));
    ASSERT_EQ(report.is_valid(), true);
    EXPECT_EQ(report.summary->narrowest->lanes, 0);
    EXPECT_THAT(codes(report), Not(Contains("dead-area")));
}

TEST(Check, FollowsJumpsAndCornersThatTheRulesAllow) {
    EXPECT_THAT(codes(checked("touch: landing\nS....#....F\nS....#....F\n")),
                ElementsAre("no-sharp-turn"));
    const CheckReport report = checked("touch: interior\nS..####\nS..####\n###...F\n###...F\n");
    EXPECT_EQ(report.is_valid(), true);
    EXPECT_TRUE(finds(report, "diagonal-gap", round_to_point(2.5, 1.5), 0));
}

TEST(Check, ReportsWhatLiesBehindOtherErrors) {
    EXPECT_THAT(codes(checked("S.?.#.1.F\n#########\n##2###..#\n")),
                ElementsAre("unknown-character", "checkpoint-unreachable", "checkpoint-unreachable",
                            "finish-unreachable", "too-few-starts", "dead-area"));
    EXPECT_THAT(codes(checked("SS...\n#####\n##.##\n")), ElementsAre("no-finish", "dead-area"));
    EXPECT_THAT(codes(checked(".>.....\n.......\n..###..\n..#####\n..###..\n.......\n")),
                IsSupersetOf({"line-short", "finish-unreachable"}));
}

TEST(Check, BlamesTheRulesWhereTheRoadIsOpen) {
    // The only way on from the checkpoint is backwards over the line.
    const CheckReport report = checked("2.>.1\n", 1);
    ASSERT_EQ(report.is_valid(), false);
    EXPECT_THAT(report.findings.front().message, HasSubstr("checkpoint 2"));
    const CheckReport stuck = checked("S.>.1\n", 1);
    EXPECT_THAT(stuck.findings.front().message, HasSubstr("in its turn"));
}

TEST(Check, TakesNoWidePlaceOrForkForAFault) {
    std::string field = "SS" + std::string(58, '.') + '\n';
    for (int row = 1; row < 39; ++row) {
        field += row % 8 == 4 ? "........##..........###..........##..........#.............."
                              : std::string(60, '.');
        field += '\n';
    }
    field += std::string(59, '.') + "F\n";
    EXPECT_THAT(codes(checked(field, 4)), ::testing::Each(::testing::AnyOf(
                                              "too-few-starts", "no-sharp-turn", "unfair-start")));

    const std::string lane = "....." + std::string(30, '.') + ".....\n";
    const std::string island = "S...." + std::string(30, '#') + "....F\n";
    EXPECT_THAT(codes(checked(lane + lane + island + island + island + lane + lane)),
                ::testing::Each(::testing::AnyOf("no-sharp-turn", "unfair-start")));
}

TEST(Check, SeesANeckAtACheckpointAndARoadThatIsNeverDriven) {
    EXPECT_TRUE(finds(checked("S......#......F\nS......1......F\nS......#......F\n"), "narrow",
                      to_point({7, 1}), 0));
    const std::string row = "S..F" + std::string(40, '.') + '\n';
    EXPECT_THAT(codes(checked(row + row)), Contains("shortcut"));
}

TEST(Check, CountsANeckAtTheFinishLineOnce) {
    const std::string open = std::string(25, '.') + '\n';
    const std::string side = "...###################...\n";
    const std::string neck = "..........#####..........\n";
    const CheckReport report =
        checked(neck + "............>............\n" + neck + side + side + open + open + open);
    EXPECT_TRUE(finds(report, "narrow", to_point({12, 1}), 1));
    EXPECT_EQ(std::ranges::count(codes(report), "narrow"), 1);
}

TEST(Check, ListsOnlyTheFirstFewOfAKind) {
    std::string cells;
    for (int i = 0; i < 50; ++i) cells += ".#";
    const CheckReport report = checked("S..F\nS..F\n#\n" + cells + '\n');
    EXPECT_EQ(std::ranges::count(codes(report), "dead-area"), 6);
    EXPECT_EQ(report.findings.back().severity, Severity::note);
}

TEST(Check, AgreesWithAPlainSearchOnRandomTracks) {
    for_random_seeds(400, [](std::uint64_t seed) {
        const Track track = random_track(seed, 14);
        SCOPED_TRACE(show(track));
        const Draft draft{.layout = track, .road = track.road};
        const CheckReport report = checked(draft, {.cars = 3, .duel_bytes = 0});
        const Referee referee(track);
        SearchContext context;
        const Solution plain = solve(StateGraph(referee), *find_strategy("bfs"), context);
        ASSERT_EQ(report.is_valid(), plain.status == Status::solved);
        if (report.summary) {
            EXPECT_EQ(report.summary->moves(), plain.moves());
            EXPECT_TRUE(referee.is_finishing_line(report.summary->line));
        }
        for (const Finding& finding : report.findings) {
            EXPECT_TRUE(finding.at || finding.severity == Severity::note) << finding.code;
        }
    });
}

using checking::NodeId;

/// Whether taking away `count` more nodes, from `first` on, can part the sources from the sinks.
bool can_cut(const checking::RoadMap& map, const checking::Nodes& sources,
             const checking::Nodes& sinks, int count, std::set<NodeId> gone = {},
             NodeId first = 0) {
    if (count == 0) {
        checking::Flood flood(map);
        for (const NodeId node : sources) {
            if (!gone.contains(node)) flood.add(node);
        }
        flood.spread(checking::AtLine::stop, [&](NodeId to, int) { return !gone.contains(to); });
        return std::ranges::none_of(sinks, [&](NodeId node) { return flood.has(node); });
    }
    for (NodeId node = first; node < map.size(); ++node) {
        gone.insert(node);
        if (can_cut(map, sources, sinks, count - 1, gone, node + 1)) return true;
        gone.erase(node);
    }
    return false;
}

TEST(Check, CountsLanesAsTryingEveryCutDoes) {
    for_random_seeds(100, [](std::uint64_t seed) {
        const Track track = random_grid(seed, 8);
        SCOPED_TRACE(show(track));
        SearchContext context;
        const checking::RoadMap map(track, Walls(track), context);
        checking::Nodes all;
        checking::Nodes sources;
        checking::Nodes sinks;
        for (NodeId node = 0; node < map.size(); ++node) {
            all.push_back(node);
            if (map.at(node).x <= 1) sources.push_back(node);
            if (map.at(node).x >= track.bounds().max.x - 1) sinks.push_back(node);
        }
        checking::Lanes lanes(map);
        lanes.reset(all, sources, sinks);
        for (int count = 0; count <= 3; ++count) {
            std::vector<checking::Nodes> cuts;
            const bool is_full = !lanes.add_lane(cuts) || !cuts.empty();
            ASSERT_EQ(is_full, can_cut(map, sources, sinks, count)) << count;
            for (const checking::Nodes& cut : cuts) {
                EXPECT_EQ(cut.size(), count);
                EXPECT_TRUE(can_cut(map, sources, sinks, 0, {cut.begin(), cut.end()}));
            }
            if (is_full) break;
        }
    });
}

}  // namespace
}  // namespace racetrack::testing
