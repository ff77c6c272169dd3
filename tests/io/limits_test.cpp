// The limits that only a large file can reach.
#include "solver/track/limits.hpp"

#include <gmock/gmock.h>

#include "solver/io/formats/formats.hpp"
#include "solver/io/load.hpp"

namespace racetrack {
namespace {

using testing::HasSubstr;

std::string repeated(std::string_view part, std::size_t count) {
    std::string text;
    while (count-- > 0) text += part;
    return text;
}

/// The only finding, which is to be about size.
std::string refusal_of(std::string text) {
    const Draft draft = parse_draft(std::move(text), "large");
    const bool is_refused = draft.findings.size() == 1 && draft.findings[0].code == "too-large";
    return is_refused ? describe(draft.findings[0], "large") : "not refused";
}

TEST(Limits, WallPointsCountTogether) {
    const std::string wall = "[" + repeated("[0,0],", limits::wall_points / 2) + "[1,1]]";
    EXPECT_THAT(refusal_of(R"({"walls": [)" + wall + "," + wall + "]}"),
                HasSubstr("large:1:11: error: walls: the walls have more than the limit"));
}

TEST(Limits, JsonValuesAreCounted) {
    EXPECT_THAT(refusal_of(R"({"name": [)" + repeated("[],", 5'000'000) + "0]}"),
                HasSubstr("large:1:15000005: error: the limit is 5000000 JSON values"));
    EXPECT_EQ(refusal_of(R"({"name": "\")" + repeated("0,", 5'000'000) + R"("})"), "not refused");
}

TEST(Limits, AGeoJsonLineIsAsLongAsAWall) {
    EXPECT_THAT(refusal_of(R"({"type": "LineString", "coordinates": [)" +
                           repeated("[0,0],", limits::wall_points) + "[0,0]]}"),
                HasSubstr("1000000 positions"));
}

TEST(Limits, EmptyRowsAndCommentsDoNotCount) {
    const std::string ring = "x_m,y_m,w_tr_right_m,w_tr_left_m\n0,0,6,6\n90,0,6,6\n90,60,6,6\n";
    EXPECT_THAT(refusal_of(ring + repeated("0,60,6,6\n", limits::wall_points)),
                HasSubstr("large:1000002: error: the limits are 1000000 rows"));
    EXPECT_FALSE(parse_draft(ring + repeated(",,,\n#\n", limits::wall_points), "c").has_errors());
}

TEST(Limits, NoGridIsWrittenThatCouldNotBeRead) {
    Layout layout;
    layout.shape.emplace<Grid>(1 << 14, limits::file_bytes >> 14);
    EXPECT_THAT([&] { write_grid(layout); },
                testing::ThrowsMessage<InputError>(HasSubstr("could not be read")));
}

}  // namespace
}  // namespace racetrack
