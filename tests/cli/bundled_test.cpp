#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/cli/program.hpp"

namespace racetrack::test {
namespace {

using testing::HasSubstr;

TEST(BundledTracks, AreFoundByNameFromAnyFolder) {
    const Folder folder;
    for (const std::string name : {"oval", "oval.track", "tracks/oval.track"}) {
        const Result result = folder.run({"solve", name});
        EXPECT_THAT(result.out, HasSubstr("22 moves")) << name;
        EXPECT_THAT(result.err, HasSubstr("bundled")) << name;
    }
    EXPECT_EQ(folder.run({"check", "oval"}).code, 0);
    EXPECT_EQ(folder.run({"bench", "oval"}).code, 0);
}

TEST(BundledTracks, NeverStandInForAFileOfTheUsersOwn) {
    const Folder folder;
    folder.write("oval.track", "S..F\n");
    EXPECT_THAT(folder.run({"solve", "oval.track"}).out, HasSubstr("2 moves"));
    EXPECT_EQ(folder.run({"solve", "oval.track"}).err, "");
    EXPECT_EQ(folder.run({"solve", "mine/oval.track"}).code, 2);
    EXPECT_EQ(folder.run({"solve", "README"}).code, 2);
}

}  // namespace
}  // namespace racetrack::test
