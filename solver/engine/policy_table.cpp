// A policy as a file: a row for each state, in CSV or as NumPy's array of records.
#include <bit>

#include "solver/engine/internal.hpp"

namespace racetrack {
namespace {

constexpr std::array<std::string_view, 8> whole_columns{"x",     "y",     "vx", "vy",
                                                        "gates", "stage", "ax", "ay"};

/// Version 1.0 of the format: the magic, the header's length, and a dictionary padded to 64 bytes.
/// Its size does not depend on `rows`.
std::string npy_header(std::size_t rows) {
    constexpr std::size_t before_the_text = 10;
    std::string text = "{'descr': [";
    for (const std::string_view name : whole_columns) text += fmt::format("('{}', '<i4'), ", name);
    text += fmt::format("('value', '<f8')], 'fortran_order': False, 'shape': ({:>12},), }}", rows);
    text.append(63 - (before_the_text + text.size()) % 64, ' ').push_back('\n');
    return std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(text.size() % 256) +
           static_cast<char>(text.size() / 256) + text;
}

template <class Value>
void append_bytes(std::string& file, const Value& value) {
    static_assert(std::endian::native == std::endian::little);
    const auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
    file.append(bytes.data(), bytes.size());
}

}  // namespace

std::string policy_table(const Policy& policy, std::string_view type, SearchContext& context) {
    constexpr std::size_t bytes_a_row = 44;
    const bool is_csv = type == "csv";
    Charge charge(context.memory());
    charge.raise_to(policy.states() * bytes_a_row);
    std::string file =
        is_csv ? fmt::format("{},value\n", fmt::join(whole_columns, ",")) : npy_header(0);
    file.reserve(file.size() + policy.states() * bytes_a_row);
    std::size_t rows = 0;
    context.begin("listing the best moves");
    policy.for_each([&](const State& state) {
        if (++rows % 1024 == 0) context.poll();
        const Vec move = policy.best_move(state);
        const std::array<std::int32_t, whole_columns.size()> wholes{
            state.at.x,
            state.at.y,
            state.velocity.x,
            state.velocity.y,
            policy.referee().course().gates_passed(state.stage),
            static_cast<std::int32_t>(state.stage),
            move.x,
            move.y};
        const double value = policy.as_value(policy.worth(state).cost);
        if (is_csv) {
            fmt::format_to(std::back_inserter(file), "{},{:.10g}\n", fmt::join(wholes, ","), value);
        } else {
            append_bytes(file, wholes);
            append_bytes(file, value);
        }
    });
    if (!is_csv) file.replace(0, npy_header(0).size(), npy_header(rows));
    return file;
}

}  // namespace racetrack
