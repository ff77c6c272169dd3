// Circuits in pieces, among others, or not quite closed.
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "tests/io/drafts.hpp"

namespace racetrack {
namespace {

using testing::HasSubstr;

/// In metres from where the equator meets the prime meridian.
using MapPoints = std::vector<Spot>;

std::string feature(const MapPoints& points, std::string_view name = "") {
    std::vector<std::string> positions;
    for (const Spot p : points)
        positions.push_back(fmt::format("[{}, {}]", p.x / 111'319.5, p.y / 110'574.3));
    return fmt::format(R"({{"properties": {{"name": "{}"}}, "geometry": )"
                       R"({{"type": "LineString", "coordinates": [{}]}}}})",
                       name, fmt::join(positions, ", "));
}

std::string features(const std::vector<std::string>& all) {
    return fmt::format(R"({{"features": [{}]}})", fmt::join(all, ",\n"));
}

const MapPoints short_lap{{50, 0}, {200, 0}, {200, 100}, {0, 100}, {0, 0}, {50, 0}};
const MapPoints long_lap{{50, 0}, {400, 0}, {400, 100}, {0, 100}, {0, 0}, {50, 0}};

MapPoints lap_then(const MapPoints& more) {
    MapPoints points(short_lap.begin(), short_lap.end() - 1);
    points.insert(points.end(), more.begin(), more.end());
    return points;
}

bool is_short_lap(const std::string& text, const LoadOptions& options = {}) {
    const Layout layout = layout_of(text, options);
    const Layout whole = layout_of(feature(short_lap));
    return layout.shape == whole.shape && layout.finish_line == whole.finish_line;
}

TEST(CircuitMap, AMultiPolygonAndAPropertyCalledWallsAreRead) {
    const std::string ring = "[[0, 0], [0.002, 0], [0.002, 0.001], [0, 0.001], [0, 0]]";
    const std::string line = R"({"type": "LineString", "coordinates": )" + ring + "}";
    EXPECT_EQ(layout_of(R"({"type": "MultiPolygon", "coordinates": [[)" + ring + "]]}"),
              layout_of(line));
    EXPECT_EQ(layout_of(R"({"properties": {"walls": "tyres"}, "geometry": )" + line + "}"),
              layout_of(line));
    EXPECT_EQ(draft_of(R"({"name": "geometry", "walls": []})").format, "outline");
}

TEST(CircuitMap, PiecesJoinInAnyOrderAndDirection) {
    std::vector<int> order{1, 2, 3, 4};
    do {
        for (int turned = 0; turned < 16; turned += 5) {
            std::vector pieces{feature({short_lap[0], short_lap[1]}, "Start")};
            for (const int i : order) {
                const int back = (turned >> (i - 1)) & 1;
                pieces.push_back(
                    feature({short_lap[i + back], short_lap[i + 1 - back]}, i < 3 ? "Bend" : ""));
            }
            const std::string file = features(pieces);
            ASSERT_TRUE(is_short_lap(file)) << file;
            EXPECT_EQ(faults_of(file), "pieces-joined");
            EXPECT_EQ(draft_of(file).findings.at(0).severity,
                      turned == 0 ? Severity::note : Severity::warning);
        }
    } while (std::ranges::next_permutation(order).found);
}

TEST(CircuitMap, APieceShorterThanTheRoadIsWideIsNoLoop) {
    EXPECT_EQ(faults_of(features({feature(lap_then({{47, 0}})), feature({{47, 0}, {50, 0}})})),
              "pieces-joined");
}

TEST(CircuitMap, OneOfSeveralIsChosenByNameOrNumber) {
    const std::string file = features({feature(long_lap, "Club Long"), feature(short_lap, "Club"),
                                       feature(long_lap, "Old Long"), feature(short_lap)});
    const Finding refusal = draft_of(file).findings.at(0);
    EXPECT_EQ(refusal.code, "several-circuits");
    EXPECT_THAT(refusal.message,
                HasSubstr(R"(2 "Club" (600 m), 3 "Old Long" (1,000 m), 4 (600 m))"));
    EXPECT_EQ(refusal.cures.at(0).option, "circuit");
    EXPECT_TRUE(is_short_lap(file, {.circuit = "club"}));
    EXPECT_TRUE(is_short_lap(file, {.circuit = "4"}));
    EXPECT_EQ(layout_of(file, {.circuit = "old"}).name, "Old Long");
    EXPECT_EQ(faults_of(file, {.circuit = "long"}), "several-circuits");
    EXPECT_EQ(faults_of(file, {.circuit = "5"}), "no-circuit");
    EXPECT_EQ(faults_of(feature(short_lap, "Club"), {.circuit = "Monza"}), "no-circuit");
}

TEST(CircuitMap, NamesTellTheWayAtAFork) {
    const auto with_pit_lane = [](std::string_view name) {
        return features({feature({{50, 0}, {200, 0}}, "Lap"),
                         feature({{50, 0}, {120, -40}, {200, 0}}, name),
                         feature(MapPoints(short_lap.begin() + 1, short_lap.end()), "Lap")});
    };
    EXPECT_TRUE(is_short_lap(with_pit_lane("Pits")));
    EXPECT_THAT(faults_of(with_pit_lane("Pits")), HasSubstr("lines-ignored@2:"));
    EXPECT_THAT(draft_of(with_pit_lane("Lap")).findings.at(0).message, HasSubstr("fork"));
}

TEST(CircuitMap, OnlyTheFirstLapCounts) {
    const std::string overshoot = feature(lap_then({{45, 2}, {70, 1}, {90, 0}}));
    EXPECT_TRUE(is_short_lap(overshoot));
    EXPECT_EQ(faults_of(overshoot), "first-lap");
    const std::string twice = feature(lap_then(short_lap));
    EXPECT_TRUE(is_short_lap(twice));
    EXPECT_EQ(draft_of(twice).findings.at(0).severity, Severity::warning);
}

TEST(CircuitMap, ACrossingAtTheStartEndsNoLap) {
    const std::string eight = feature(
        {{0, 0}, {100, 0}, {100, 100}, {0, 100}, {0, -100}, {-100, -100}, {-100, 0}, {0, 0}});
    EXPECT_EQ(faults_of(eight), "crossing finish-moved");
}

TEST(CircuitMap, ASmallGapIsBridgedWithAWarning) {
    EXPECT_EQ(faults_of(feature(lap_then({{45, 0}}))), "");
    EXPECT_EQ(faults_of(feature(lap_then({{20, 0}}))), "open-circuit");
    EXPECT_FALSE(draft_of(feature(lap_then({{20, 0}}))).has_errors());
    EXPECT_TRUE(draft_of(feature(MapPoints(short_lap.begin(), short_lap.end() - 2))).has_errors());
}

TEST(CircuitMap, LinesAreLimited) {
    EXPECT_EQ(faults_of(features(std::vector(2001, feature(short_lap)))), "too-large");
}

}  // namespace
}  // namespace racetrack
