// An option is declared once: its name, its type, one line of help, and the variable that holds its
// default. Flags, header lines, JSON keys and the page's fields all come from that.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "solver/track/finding.hpp"

namespace racetrack {

/// Options by name, with their values as text.
using Settings = std::vector<std::pair<std::string, std::string>>;

/// The values that an option takes, for help, messages and input fields.
struct Domain {
    /// Stands for a value, such as "X,Y". Empty for a switch.
    std::string placeholder;
    /// Such as "a whole number from 1 to 9".
    std::string words;
    std::vector<std::string> choices;
    std::optional<std::pair<std::int64_t, std::int64_t>> range;
};

template <class Value>
struct Type : Domain {
    /// Nothing if the text is outside the domain.
    std::function<std::optional<Value>(std::string_view)> parse;
    /// Text that `parse` reads again. Left out where nothing shows or keeps a value.
    std::function<std::string(const Value&)> spell;
};

namespace types {

Type<bool> on_off();
Type<std::int64_t> whole(std::int64_t least, std::int64_t most, std::string placeholder = "N");
/// Whole numbers from 0 that every reader of JSON holds exactly.
Type<std::int64_t> seed();
Type<double> positive(std::string placeholder);
Type<double> between(double least, double most, std::string placeholder);
Type<Vec> node();
/// A size such as "512M".
Type<std::size_t> bytes();
Type<std::string> file_name();
/// One of `choices`, in either letter case.
Type<std::string> word(std::vector<std::string> choices, std::string placeholder = "NAME");
/// The same as its index, for an enumeration or a truth value.
Type<int> choice(std::vector<std::string> choices, std::string placeholder = "NAME");
/// The items of a list, between commas.
Type<std::vector<std::string>> list(const Type<std::string>& item, std::size_t most,
                                    std::string placeholder);

}  // namespace types

struct Option {
    std::string name;
    std::string help;
    /// The heading under which help lists it.
    std::string section;
    Domain domain;
    /// The variable's value. Empty if it has none.
    std::function<std::string()> get;
    /// False, with the variable unchanged, if the text is outside the domain.
    std::function<bool(std::string_view)> try_set;
    bool is_required = false;
    /// Another spelling of the name, or nothing.
    std::string alias;
    /// It is set each time that it is given, in the order given, and not only the last time.
    bool is_repeated = false;

    /// Throws `RequestError`.
    void set(std::string_view text) const;
};

/// The variables must outlive it.
class Options {
public:
    /// For the options that follow.
    void section(std::string heading) { section_ = std::move(heading); }

    /// `variable` may be a `std::optional`. The result may be changed until the next call.
    template <class Variable, class Value>
    Option& add(std::string name, Variable& variable, const Type<Value>& type, std::string help) {
        return add({std::move(name), std::move(help), section_, type,
                    [&variable, spell = type.spell] { return spelled(variable, spell); },
                    [&variable, parse = type.parse](std::string_view text) {
                        const std::optional<Value> value = parse(text);
                        if (value) assign(variable, *value);
                        return value.has_value();
                    }});
    }
    Option& add(Option option);

    const std::vector<Option>& all() const { return all_; }
    /// Null if there is no such option.
    const Option* find(std::string_view name) const;
    /// Throws `RequestError`, also for an unknown name.
    void set(std::string_view name, std::string_view text) const;
    /// Those that have a value.
    Settings settings() const;
    /// "laps, touch, …"
    std::string names() const;

private:
    template <class Variable, class Value>
    static void assign(Variable& variable, const Value& value) {
        variable = static_cast<Variable>(value);
    }
    template <class Held, class Value>
    static void assign(std::optional<Held>& variable, const Value& value) {
        variable = static_cast<Held>(value);
    }
    template <class Variable, class Value>
    static std::string spelled(const Variable& variable,
                               const std::function<std::string(const Value&)>& spell) {
        if constexpr (requires { variable.has_value(); }) {
            return variable ? spelled(*variable, spell) : "";
        } else {
            return spell ? spell(static_cast<Value>(variable)) : "";
        }
    }

    std::string section_ = "Options";
    std::vector<Option> all_;
};

/// The `name` of each.
template <class Range>
std::vector<std::string> names_of(const Range& all) {
    std::vector<std::string> names;
    names.reserve(std::size(all));
    for (const auto& each : all) names.emplace_back(each.name);
    return names;
}

}  // namespace racetrack
