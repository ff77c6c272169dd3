#include "solver/companion/tasks.hpp"

#include <gmock/gmock.h>

#include <sstream>

namespace racetrack::companion {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

const std::string largest = "9223372036854775807";
const std::string smallest = "-9223372036854775808";

std::string as_text(Wide answer) {
    return in_decimal(answer);
}
std::string as_text(const std::string& answer) {
    return answer;
}

class BothLoops : public testing::TestWithParam<Loop> {
protected:
    /// The answer, or the fault as "line: expected".
    template <class Task>
    std::string run(Task task, const std::string& text) {
        stream = std::istringstream(text);
        Words input(stream);
        try {
            return as_text(task(input, GetParam(), Trace(steps)));
        } catch (const BadInput& fault) {
            return std::to_string(fault.line) + ": " + fault.what();
        }
    }

    std::string unread() { return {std::istreambuf_iterator<char>(stream), {}}; }

    std::istringstream stream;
    std::ostringstream steps;
};

INSTANTIATE_TEST_SUITE_P(Companion, BothLoops, testing::Values(Loop::pre, Loop::post));

TEST_P(BothLoops, FightTheExampleBattles) {
    const std::string level = "Player one has 2 eggs left.\nPlayer two has 2 eggs left.";
    EXPECT_EQ(run(egg_battle, "5 4 one two one two two End of battle"), level);
    EXPECT_EQ(run(egg_battle, "5\n4\none\ntwo\none\ntwo\ntwo\nEnd\n"), level);
    EXPECT_EQ(run(egg_battle, "2 6 one two two"),
              "Player one is out of eggs. Player two has 5 eggs left.");
    EXPECT_EQ(run(egg_battle, "6 3 one two two one one"),
              "Player two is out of eggs. Player one has 4 eggs left.");
    EXPECT_EQ(run(egg_battle, "1 99 End"),
              "Player one has 1 eggs left.\nPlayer two has 99 eggs left.");
}

TEST_P(BothLoops, ReadNoFurtherThanTheyMust) {
    EXPECT_THAT(run(egg_battle, "1 1 one\nnonsense"), StartsWith("Player two is out"));
    EXPECT_EQ(unread(), "nonsense");
    EXPECT_EQ(run(sum, "0\r\n7"), "0");
    EXPECT_EQ(unread(), "\n7");
}

TEST_P(BothLoops, RefuseAFaultyBattle) {
    EXPECT_EQ(run(egg_battle, "0 5"), "1: player one's eggs to be from 1 to 99");
    EXPECT_EQ(run(egg_battle, "5\n100"), "2: player two's eggs to be from 1 to 99");
    EXPECT_EQ(run(egg_battle, "5\n5\nthree\n"), R"(3: "one", "two" or "End of battle")");
    EXPECT_THAT(run(egg_battle, "5\n5\none\n"), StartsWith("4: "));
    EXPECT_EQ(run(egg_battle, ""), "1: player one's eggs");
}

TEST_P(BothLoops, FindExtremesWhereverTheyStand) {
    for (const char* negative : {"3 -2 -7 -5", "3 -7 -2 -5", "3 -5 -7 -2"}) {
        EXPECT_EQ(run(maximum, negative), "-2");
        EXPECT_EQ(run(minimum, negative), "-7");
    }
    EXPECT_EQ(run(minimum, "2 +8 09"), "8");
    EXPECT_EQ(run(maximum, "1 " + smallest), smallest);
    EXPECT_EQ(run(minimum, "1 " + largest), largest);
}

TEST_P(BothLoops, AddWithoutWrapping) {
    EXPECT_EQ(run(sum, "3 4 -9 2"), "-3");
    EXPECT_EQ(run(sum, "3 " + largest + ' ' + largest + ' ' + largest), "27670116110564327421");
    EXPECT_EQ(run(sum, "2 " + smallest + ' ' + smallest), "-18446744073709551616");
}

TEST_P(BothLoops, ChooseByTheSignOfTheCount) {
    EXPECT_EQ(run(sum_or_minimum, "3 4 9 2"), "15");
    EXPECT_EQ(run(sum_or_minimum, "-3 4 9 2"), "2");
    EXPECT_THAT(run(sum_or_minimum, "\n0"), StartsWith("2: a positive count"));
    EXPECT_EQ(run(sum_or_minimum, smallest + " 1"), "1: number 2 of 9223372036854775808");
}

TEST_P(BothLoops, RefuseFaultyNumbers) {
    EXPECT_THAT(run(maximum, "0"), StartsWith("1: the count to be from 1 to"));
    EXPECT_THAT(run(minimum, "0"), StartsWith("1: the count to be from 1 to"));
    EXPECT_THAT(run(sum, "-1 5"), StartsWith("1: the count to be from 0 to"));
    EXPECT_THAT(run(sum, "1\n9223372036854775808"), StartsWith("2: number 1 of 1 to be from"));
    for (const std::string word : {"x", "1.5", "1,000", "1e3", "+", "-", "+-1", "0x1"}) {
        EXPECT_EQ(run(sum, "1\n" + word), "2: number 1 of 1 as a whole number") << word;
    }
    EXPECT_THAT(run(sum, "1 " + std::string(101, '0')), HasSubstr("at most 100 characters"));
}

TEST_P(BothLoops, CountLinesHoweverTheFileWasSaved) {
    using namespace std::string_literals;
    for (const std::string& text : {"2\n7\nx"s, "\xEF\xBB\xBF 2 \r\n\t7\xC2\xA0\r\nx\r\n"s,
                                    "2 7\r\rx"s, "\xFF\xFE\x32\0\r\0\n\0\x37\0\r\0\n\0\x31\x04"s,
                                    "\xFE\xFF\0\x32\0\n\0\x37\0\n\x04\x31"s}) {
        EXPECT_EQ(run(sum, text), "3: number 2 of 2 as a whole number") << text;
    }
}

TEST_P(BothLoops, ShowTheirSteps) {
    EXPECT_EQ(run(sum, "1 5"), "5");
    const std::string first_test =
        GetParam() == Loop::pre ? "i < n? yes       " : "guard: i < n? yes";
    EXPECT_EQ(steps.str(),
              "read n                            n = 1\n"
              "sum = 0; i = 0                    sum = 0  i = 0\n" +
                  first_test +
                  "                 i = 0  n = 1\n"
                  "  read x; i = i + 1               x = 5  i = 1\n"
                  "  sum = sum + x                   sum = 5\n"
                  "i < n? no                         i = 1  n = 1\n");
}

TEST(Swap, IsRightAtTheLimitsOf64Bits) {
    const std::vector<std::int64_t> values{Words::smallest, -1, 0, 1, Words::largest};
    for (const SwapMethod method : {SwapMethod::temporary, SwapMethod::arithmetic}) {
        for (const std::int64_t a : values) {
            for (const std::int64_t b : values) {
                std::stringstream text;
                text << a << ' ' << b;
                Words input(text);
                EXPECT_EQ(swapped(input, method), std::pair(b, a));
            }
        }
    }
}

}  // namespace
}  // namespace racetrack::companion
