#include <gmock/gmock.h>

#include "tests/cli/program.hpp"

namespace racetrack::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class CompanionCli : public testing::Test, public Folder {};

TEST_F(CompanionCli, PrintsOnlyTheAnswer) {
    for (const auto& [task, input, answer] :
         {std::tuple{"eggs", "2 6 one two two",
                     "Player one is out of eggs. Player two has 5 eggs left.\n"},
          {"swap", "3 8", "8 3\n"},
          {"max", "3 4 9 2", "9\n"},
          {"min", "3 4 9 2", "2\n"},
          {"sum", "3 4 9 2", "15\n"},
          {"sum-or-min", "-2 4 9", "4\n"}}) {
        const Result plain = run({"companion", task}, {.input = input});
        EXPECT_EQ(plain.code, 0);
        EXPECT_EQ(plain.out + plain.err, answer);
        const Result traced = run({"companion", task, "--trace"}, {.input = input});
        EXPECT_EQ(traced.out, answer);
        EXPECT_THAT(traced.err, testing::StartsWith("read "));
    }
}

TEST_F(CompanionCli, TracesTheChosenForm) {
    EXPECT_THAT(run({"companion", "sum", "--loop", "post", "--trace"}, {.input = "0"}).err,
                HasSubstr("guard: i < n? no"));
    EXPECT_THAT(
        run({"companion", "swap", "--method", "arithmetic", "--trace"}, {.input = "3 8"}).err,
        HasSubstr("a = a + b"));
}

TEST_F(CompanionCli, NamesTheLineAndKeepsTheWordText) {
    const Result result = run({"companion", "eggs"}, {.input = "5\n4\n\x1b[2J\n"});
    EXPECT_EQ(result.code, 2);
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err, AllOf(HasSubstr("standard input:3: error: expected \"one\""),
                                  HasSubstr("[2J"), Not(HasSubstr("\x1b"))));
    EXPECT_THAT(run({"companion", "sum"}, {.input = "2\n1\n"}).err,
                HasSubstr(":3: error: expected number 2 of 2, but the input ends"));
}

TEST_F(CompanionCli, RefusesWhatATaskDoesNotHave) {
    const Launch valid{.input = "1 1"};
    EXPECT_EQ(run({"companion", "mean"}, valid).code, 2);
    EXPECT_EQ(run({"companion", "sum", "--method", "temporary"}, valid).code, 2);
    EXPECT_EQ(run({"companion", "swap", "--loop", "pre"}, valid).code, 2);
}

}  // namespace
}  // namespace racetrack::test
