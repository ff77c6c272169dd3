// Standard output: a result, either as text or as one JSON object.
#pragma once

#include <string>
#include <string_view>

#include "solver/draw/text_picture.hpp"
#include "tools/cli/terminal.hpp"
#include "tools/json/value.hpp"

namespace racetrack::cli {

using draw::Tint;

/// A command gives its result both ways, and the console drops the one that is not wanted. Writing
/// throws `InputError` if the disk is full; once a pipe's reader has left, it does nothing.
class Console {
public:
    explicit Console(bool wants_json);

    bool wants_json() const { return wants_json_; }
    const Terminal& terminal() const { return terminal_; }
    /// True once output goes nowhere, so that a command without an end can stop.
    bool is_closed() const { return is_closed_; }

    /// Unbuffered.
    void print(std::string_view text);
    /// Comes last: whatever can fail should fail before it.
    void report(const json::Value& result);

    /// `text`, in colour if the terminal has any.
    std::string styled(std::string_view text, Tint tint) const;

private:
    void write(std::string_view bytes);

    bool wants_json_;
    Terminal terminal_;
    bool is_closed_ = false;
};

}  // namespace racetrack::cli
