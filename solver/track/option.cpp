#include "solver/track/option.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"
#include "solver/track/strings.hpp"
#include "solver/track/wording.hpp"

namespace racetrack {
namespace {

template <class Number>
Type<Number> number_type(Domain domain, Number least, Number most) {
    return {std::move(domain),
            [=](std::string_view text) {
                const auto number = to_number<Number>(text);
                return number >= least && number <= most ? number : std::nullopt;
            },
            [](Number number) { return fmt::format("{}", number); }};
}

std::optional<Vec> to_node(std::string_view text) {
    text = trim(text);
    if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
    const std::vector<std::string_view> parts = split(text, ',');
    const auto coordinate = types::whole(-limits::coordinate, limits::coordinate).parse;
    const auto x = coordinate(parts.front());
    const auto y = coordinate(parts.back());
    if (parts.size() != 2 || !x || !y) return std::nullopt;
    return Vec{static_cast<int>(*x), static_cast<int>(*y)};
}

std::optional<std::size_t> to_bytes(std::string_view text) {
    const std::string size = lower_case(trim(text));
    const std::size_t digits = std::min(size.find_first_not_of("0123456789. "), size.size());
    const auto number = to_number<double>(std::string_view(size).substr(0, digits));
    const std::string unit = size.substr(digits);
    // A small bare number is far more likely a forgotten unit than a count of bytes.
    const double least = unit.empty() ? 65536 : 1;
    double factor = 1;
    for (const std::string prefix : {"", "k", "m", "g", "t"}) {
        const bool fits = unit == prefix || unit == prefix + "b" || unit == prefix + "ib";
        if (fits && number && *number * factor >= least) {
            return static_cast<std::size_t>(std::min(*number * factor, 0x1p62));
        }
        factor *= 1024;
    }
    return std::nullopt;
}

std::optional<bool> to_truth(std::string_view text) {
    const std::string word = lower_case(trim(text));
    if (word == "true" || word == "yes") return true;
    if (word == "false" || word == "no") return false;
    return std::nullopt;
}

}  // namespace

Type<bool> types::on_off() {
    return {{"", "true or false"}, to_truth};
}

Type<std::int64_t> types::whole(std::int64_t least, std::int64_t most, std::string placeholder) {
    return number_type({std::move(placeholder),
                        fmt::format("a whole number from {} to {}", least, most),
                        {},
                        std::pair(least, most)},
                       least, most);
}

Type<std::int64_t> types::seed() {
    return whole(0, (std::int64_t{1} << 53) - 1);
}

Type<double> types::positive(std::string placeholder) {
    using Limits = std::numeric_limits<double>;
    return number_type({std::move(placeholder), "a number above 0, such as 2 or 0.5"},
                       Limits::denorm_min(), Limits::max());
}

Type<double> types::between(double least, double most, std::string placeholder) {
    return number_type({std::move(placeholder), fmt::format("a number from {} to {}", least, most)},
                       least, most);
}

Type<Vec> types::node() {
    return {{"X,Y", fmt::format("two whole numbers x,y, such as 4,1, from -{0} to {0}",
                                limits::coordinate)},
            to_node,
            [](Vec node) { return to_string(node); }};
}

Type<std::size_t> types::bytes() {
    return {{"SIZE", "a size with its unit, such as 512M or 4G"}, to_bytes, as_size};
}

Type<std::string> types::file_name() {
    return {{"FILE", "the name of a file"}, [](std::string_view text) {
                return text.empty() ? std::nullopt : std::optional(std::string(text));
            }};
}

Type<std::string> types::word(std::vector<std::string> choices, std::string placeholder) {
    return {{std::move(placeholder), either_of(choices), choices},
            [choices](std::string_view text) {
                if (const auto truth = to_truth(text)) text = *truth ? "yes" : "no";
                const auto found = std::ranges::find(choices, lower_case(trim(text)));
                return found == choices.end() ? std::nullopt : std::optional(*found);
            },
            std::identity()};
}

Type<int> types::choice(std::vector<std::string> choices, std::string placeholder) {
    const Type<std::string> type = word(choices, std::move(placeholder));
    return {type,
            [type](std::string_view text) -> std::optional<int> {
                const auto found = type.parse(text);
                if (!found) return std::nullopt;
                return std::ranges::find(type.choices, *found) - type.choices.begin();
            },
            [words = std::move(choices)](int index) { return words[index]; }};
}

Type<std::vector<std::string>> types::list(const Type<std::string>& item, std::size_t most,
                                           std::string placeholder) {
    return {{std::move(placeholder),
             fmt::format("{}; or up to {} of those, between commas", item.words, most)},
            [item, most](std::string_view text) -> std::optional<std::vector<std::string>> {
                std::vector<std::string> items;
                for (const std::string_view part : split(text, ',')) {
                    const auto value = item.parse(part);
                    if (!value || items.size() == most) return std::nullopt;
                    items.push_back(*value);
                }
                return items;
            }};
}

void Option::set(std::string_view text) const {
    if (try_set(text)) return;
    throw RequestError(fmt::format("expected {}, not {}", domain.words, in_quotes(text)), {}, name);
}

Option& Options::add(Option option) {
    option.section = section_;
    return all_.emplace_back(std::move(option));
}

const Option* Options::find(std::string_view name) const {
    const auto found = std::ranges::find_if(all_, [&](const Option& option) {
        return option.name == name || (!name.empty() && option.alias == name);
    });
    return found == all_.end() ? nullptr : &*found;
}

void Options::set(std::string_view name, std::string_view text) const {
    if (const Option* option = find(name)) return option->set(text);
    throw RequestError(fmt::format("unknown key {}; the options are {}", in_quotes(name), names()));
}

Settings Options::settings() const {
    Settings settings;
    for (const Option& option : all_) {
        if (std::string text = option.get(); !text.empty())
            settings.emplace_back(option.name, text);
    }
    return settings;
}

std::string Options::names() const {
    return fmt::to_string(fmt::join(names_of(all_), ", "));
}

}  // namespace racetrack
