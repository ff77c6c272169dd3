#include "solver/io/legend/legend.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "solver/io/text.hpp"
#include "solver/track/printable.hpp"
#include "solver/track/wording.hpp"

namespace racetrack {
namespace {

template <class Value, std::size_t Size>
using Names = std::array<std::pair<std::string_view, Value>, Size>;

constexpr Names<char, 5> character_names{
    {{"space", ' '}, {"comma", ','}, {"plus", '+'}, {"equals", '='}, {"tab", '\t'}}};
constexpr Names<Vec, 4> heading_names{
    {{"right", {1, 0}}, {"left", {-1, 0}}, {"up", {0, -1}}, {"down", {0, 1}}}};
constexpr Names<Mark, 5> role_marks{{{"wall", {Cell::wall}},
                                     {"road", {}},
                                     {"start", {.is_start = true}},
                                     {"finish", {Cell::finish}},
                                     {"checkpoint", {Cell::checkpoint_1}}}};

template <class Pairs>
auto value_named(const Pairs& pairs, std::string_view name) {
    const auto found = std::ranges::find(pairs, name, &Pairs::value_type::first);
    return found == pairs.end() ? std::nullopt : std::optional(found->second);
}

template <class Value, std::size_t Size>
std::string_view name_in(const Names<Value, Size>& names, const Value& value) {
    const auto found = std::ranges::find(names, value, &Names<Value, Size>::value_type::second);
    return found == names.end() ? "" : found->first;
}

[[noreturn]] void refuse_legend(const std::string& reason) {
    throw RequestError(reason, {}, "legend");
}

}  // namespace

std::string_view role_of(const Mark& mark) {
    if (mark.heading != Vec{}) return "finish";
    return checkpoint_number(mark.cell) > 0 ? "checkpoint" : name_in(role_marks, mark);
}

std::string symbol_name(std::string_view symbol) {
    if (symbol.size() == 1 && !name_in(character_names, symbol[0]).empty()) {
        return std::string(name_in(character_names, symbol[0]));
    }
    std::string name(symbol);
    std::ranges::replace(name, ',', '.');
    if (const auto number = to_number<double>(name); number && std::abs(*number) < 1e15) {
        // Seven digits make 0.8 the same symbol in single and in double precision.
        return *number == std::trunc(*number) || std::abs(*number) >= 1e6
                   ? fmt::format("{}", *number + 0.0)
                   : fmt::format("{:.7g}", *number);
    }
    name.clear();
    for (std::string_view rest = symbol; !rest.empty();) {
        std::string_view whole = rest;
        const std::string_view character = take_characters(rest, 1);
        name += character.find_first_of(",+=") != 0 && printable(character) == character
                    ? std::string(character)
                    : fmt::format("U{:04X}", static_cast<std::uint32_t>(take_character(whole)));
    }
    return name;
}

Legend::Legend(std::string_view roles) {
    Vec heading;
    int checkpoints = 0;
    for (const std::string_view part : split(roles, ',')) {
        const std::vector<std::string_view> sides = split(part, '=');
        if (sides.size() != 2) {
            refuse_legend(fmt::format(
                "{} is not like wall=X or road=.+space; + joins symbols, and the words comma, "
                "equals and plus name those characters",
                in_quotes(part)));
        }
        const std::string role = lower_case(trim(sides[0]));
        if (role == "heading") {
            heading = value_named(heading_names, lower_case(trim(sides[1]))).value_or(Vec{});
            if (heading == Vec{}) refuse_legend("a heading is right, left, up or down");
            continue;
        }
        std::optional<Mark> mark = value_named(role_marks, role);
        if (!mark) {
            refuse_legend(
                fmt::format("{} is no role; use wall, road, start, finish, checkpoint or heading",
                            in_quotes(role)));
        }
        for (const std::string_view symbol : split(sides[1], '+')) {
            if (symbol.empty()) {
                refuse_legend(
                    fmt::format("a symbol is missing in {}; the words space, comma and plus name "
                                "those characters",
                                in_quotes(part)));
            }
            if (role == "checkpoint") {
                if (++checkpoints > 9) refuse_legend("a grid has up to 9 checkpoints");
                mark->cell = checkpoint_cell(checkpoints);
            }
            add(trim(symbol).empty() ? " " : trim(symbol), *mark);
        }
    }
    if (heading == Vec{}) return;
    for (auto& [name, mark] : entries_) {
        if (mark.cell == Cell::finish) mark = {.heading = heading};
    }
}

void Legend::add(std::string_view symbol, Mark mark) {
    std::string name = symbol_name(symbol);
    if (const auto earlier = value_named(entries_, name)) {
        if (earlier == mark) return;
        refuse_legend(fmt::format("{} is both {} and {}; give it one role", in_quotes(name),
                                  role_of(*earlier), role_of(mark)));
    }
    if (entries_.size() == most_in_legend) {
        refuse_legend(fmt::format("a legend has up to {} symbols", most_in_legend));
    }
    const auto character = name.size() == 1 ? name[0] : value_named(character_names, name);
    if (character) ascii_.at(*character) = true;
    entries_.emplace_back(std::move(name), mark);
}

Legend Legend::in_either_case() const {
    Legend wider = *this;
    for (const auto& [name, mark] : entries_) {
        const int small = name[0] | 0x20;
        if (name.size() > 1 || small < 'a' || small > 'z') continue;
        wider.other_cases_.emplace_back(std::string(1, static_cast<char>(name[0] ^ 0x20)), mark);
        wider.ascii_.at(name[0] ^ 0x20) = true;
    }
    return wider;
}

Legend Legend::with_arrows() const {
    Legend wider = *this;
    for (std::size_t i = 0; i < heading_names.size(); ++i) {
        wider.add(std::string_view("><^v").substr(i, 1), {.heading = heading_names[i].second});
    }
    return wider;
}

Legend Legend::with_others(Mark mark) const {
    Legend wider = *this;
    wider.others_ = mark;
    return wider;
}

std::optional<Mark> Legend::mark_of(std::string_view name) const {
    if (const auto mark = value_named(entries_, name)) return mark;
    if (const auto mark = value_named(other_cases_, name)) return mark;
    return others_;
}

std::vector<std::string> Legend::symbols_of(std::string_view role) const {
    std::vector<std::string> names;
    for (const auto& [name, mark] : entries_) {
        if (role_of(mark) == role) names.push_back(name);
    }
    return names;
}

std::string Legend::spelled() const {
    std::vector<std::string> parts;
    for (const auto& [role, mark] : role_marks) {
        if (const auto names = symbols_of(role); !names.empty())
            parts.push_back(fmt::format("{}={}", role, fmt::join(names, "+")));
    }
    const auto line =
        std::ranges::find_if(entries_, [](auto& entry) { return entry.second.heading != Vec{}; });
    if (line != entries_.end())
        parts.push_back(fmt::format("heading={}", name_in(heading_names, line->second.heading)));
    return fmt::format("{}", fmt::join(parts, ","));
}

std::string Legend::summary() const {
    constexpr std::array meanings{"wall", "road", "a start", "the finish", "checkpoints"};
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < role_marks.size(); ++i) {
        std::vector<std::string> names = symbols_of(role_marks[i].first);
        if (names.size() == 9 && i == 4) names = {names.front() + " to " + names.back()};
        if (others_ == role_marks[i].second) names.emplace_back("any other character");
        if (!names.empty()) parts.push_back(either_of(names) + " for " + meanings.at(i));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace racetrack
