// Standard output: a result, either as text or as one JSON object.
#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "solver/engine/engine.hpp"
#include "solver/engine/text.hpp"

namespace racetrack::cli {

using draw::Tint;

enum class Exit { done = 0, answer_is_no = 1, bad_input = 2, limit = 3, own_fault = 70 };

/// What a stream can show.
struct Terminal {
    explicit Terminal(int descriptor);
    bool operator==(const Terminal&) const = default;

    bool interactive = false;  ///< A terminal that can move its cursor.
    bool colour = false;       ///< That, and NO_COLOR is not set.
    int columns = 120;
    int rows = 24;
};

/// A command gives its result both ways, and the console drops the one that is not wanted. Writing
/// throws `InputError` if the disk is full; once a pipe's reader has left, it does nothing.
class Console {
public:
    explicit Console(bool wants_json);

    bool wants_json() const { return wants_json_; }
    const Terminal& terminal() const { return terminal_; }

    /// Unbuffered.
    void print(std::string_view text);
    /// The track's title with the `headline`, its size and its rules.
    void print_heading(const OpenTrack& open, std::string_view headline);
    /// Comes last: whatever can fail should fail before it.
    void report(Json result);

    /// `text`, in colour if the terminal has any.
    std::string styled(std::string_view text, Tint tint) const;

private:
    void write(std::string_view bytes);

    bool wants_json_;
    Terminal terminal_;
    bool is_closed_ = false;
};

/// That it was reached, and what to try.
std::string advice_at(Limit limit);

/// One word of a command, whatever the user's file put into it.
std::string as_shell_word(std::string_view value);

/// " (--cell-size 0.5 or --width METRES)", to follow a message; or nothing.
std::string as_flags(const Cures& cures);

using Rows = std::vector<std::vector<std::string>>;

/// Rows of ASCII cells in aligned columns. `alignment` has a `<` or a `>` for each column.
std::string as_table(const Rows& rows, std::string_view alignment);

}  // namespace racetrack::cli
