// Files that are no tracks are named, and tracks are never taken for them.
#include <gmock/gmock.h>

#include "tests/io/drafts.hpp"

namespace racetrack {
namespace {

TEST(FileKind, OtherKindsAreNamedInOneLine) {
    for (const auto& [text, kind] : std::vector<std::pair<std::string, std::string>>{
             {"<svg width='9'>\n<path d='M0 0 v 9'/>\n</svg>", "SVG"},
             {"<?xml version='1.0'?>\n<!-- <a> -->\n<!DOCTYPE svg [<!ENTITY a 'b'>]>\n<s:svg/>",
              "SVG"},
             {"\n<!DOCTYPE html>\n<title>oval.track</title><pre>\nS..F\n", "web page"},
             {"<HTML><BODY>Not found</BODY></HTML>", "web page"},
             {"<kml xmlns='k'></kml>", "KML"},
             {"<level>\n<row>S..F</row>\n</level>\n", R"(XML of a kind that is not read, "level")"},
             {"<gpx></gpx>", "only the racetrack program"},
             {"This is not a track at all.", "prose"},
             {"Notes\n=====\n12.3.2024\n\nWe raced twice: Ann won,\nand Bob hit a wall!\n",
              "prose"},
             {"Это просто письмо, а не трасса.", "prose"},
             {"PK\x03\x04 oval.track", "ZIP archive; unpack"},
             {"PK\x03\x04 [Content_Types].xml", "office document; save"},
             {"\xD0\xCF\x11\xE0", "office document"},
             {"\xFD\x37zXZ", "xz"}}) {
        const Draft draft = draft_of(text);
        ASSERT_EQ(draft.findings.size(), 1U) << text;
        EXPECT_THAT(draft.findings[0].message, testing::HasSubstr(kind));
        EXPECT_EQ(draft.findings[0].source.value_or(SourcePlace{}).line, 0);
    }
}

TEST(FileKind, RowsOfAnyKindAreNoProse) {
    const std::string note = "This is the track that we drew on the train, with a long bend.\n";
    for (const std::string rows :
         {"wwwwww\nwarrbw\nwwwwww\n", "1 1 1 1\n1 2 0 3\n", "0.0,1.0,2.0,3.0\n",
          "w a r b\nw r r w\n", "wall wall wall wall\nwall start road goal\n",
          "start road sand mud\nice oil grass goal\n", "%%%%%\n%a b%\n%%%%%\n",
          "XX XXX  X XX\nXa       bXX\n", "S..x..F\n", "A.....\n.....B\n", "墙墙墙墙\n起路路终\n",
          "laps: 2\n", "wall\tsand\tmud\n"}) {
        for (const std::string& text : {rows, note + rows})
            EXPECT_THAT(faults_of(text), testing::Not(testing::HasSubstr("other-kind"))) << text;
    }
}

TEST(FileKind, ATitleInAngleBracketsIsNoMarkup) {
    EXPECT_EQ(faults_of("<b>My little sprint</b>\nS...F\n"), "");
}

}  // namespace
}  // namespace racetrack
