// NumPy's .npy: a signature, a version, the length of a header, the header as a Python dictionary,
// then the values.
#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "solver/io/formats/rows.hpp"
#include "solver/io/legend/grids.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

constexpr std::string_view npy_signature = "\x93NUMPY";

std::uint64_t as_unsigned(std::string_view bytes, bool is_big_endian = false) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        value = value << 8 |
                static_cast<unsigned char>(bytes[is_big_endian ? i : bytes.size() - 1 - i]);
    return value;
}

/// What follows `key` in the header, without the quote or bracket that opens it.
std::string_view entry_of(std::string_view header, std::string_view key) {
    header.remove_prefix(std::min(header.find(key), header.size()));
    take_prefix(header, key);
    take_any(header, "'\": (");
    return header.substr(0, header.find_first_of("'\")"));
}

/// A type such as "<f8": byte order, kind and size. The size of "U" counts characters.
struct ValueType {
    explicit ValueType(std::string_view description) {
        is_big_endian = take_any(description, "<>|=") == ">";
        if (!is_among(description, "b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 S1 U1")) return;
        kind = description[0];
        size = kind == 'U' ? 4 : description[1] - '0';
    }

    std::string symbol_of(std::uint64_t bits) const {
        const int unused = 64 - 8 * static_cast<int>(size);
        std::string character;
        switch (kind) {
            case 'i':
                return std::to_string(static_cast<std::int64_t>(bits << unused) >> unused);
            case 'f':
                return size == 8 ? fmt::format("{}", std::bit_cast<double>(bits))
                       : size == 4
                           ? fmt::format("{}",
                                         std::bit_cast<float>(static_cast<std::uint32_t>(bits)))
                           : fmt::format("{:.3g}", as_half(bits));
            case 'S':
            case 'U':
                append_character(character, bits >= 0xD800 && (bits < 0xE000 || bits > 0x10FFFF)
                                                ? replacement_character
                                                : static_cast<char32_t>(bits == 0 ? ' ' : bits));
                return character;
            default:
                return std::to_string(bits);
        }
    }

    /// A sign, 5 bits of exponent and 10 of fraction.
    static double as_half(std::uint64_t bits) {
        const int exponent = static_cast<int>(bits >> 10 & 31);
        const auto fraction = static_cast<double>((bits & 1023) + (exponent > 0 ? 1024 : 0));
        return std::ldexp(bits >> 15 != 0 ? -fraction : fraction, std::max(exponent, 1) - 25);
    }

    bool is_big_endian = false;
    char kind = 0;
    std::size_t size = 0;  ///< In bytes. Zero for a type that we do not read.
};

}  // namespace

bool is_npy(std::string_view bytes) {
    return bytes.starts_with(npy_signature);
}

SymbolGrid npy_grid(std::string_view bytes, const std::string& file) {
    const auto refuse = [&](const std::string& fault) {
        return InputError(file, "bad-array", "the NumPy array " + fault);
    };
    const auto take = [&](std::uint64_t count) {
        if (count > bytes.size()) throw refuse("is cut off; save it again");
        const std::string_view taken = bytes.substr(0, count);
        bytes.remove_prefix(count);
        return taken;
    };
    const char version = take(npy_signature.size() + 2)[npy_signature.size()];
    const std::string_view header = take(as_unsigned(take(version == 1 ? 2 : 4)));
    const ValueType type(entry_of(header, "descr"));
    if (type.size == 0) {
        throw refuse(fmt::format("has the type {}; save it with numbers, or a character a cell",
                                 in_quotes(entry_of(header, "descr"))));
    }
    // Python 2 wrote 32L.
    const auto shape = whole_numbers(letters_of(entry_of(header, "shape"), "l"));
    if (shape.size() != 2 || shape[0] == 0 || shape[1] == 0) {
        throw refuse(fmt::format("has the shape {}; save one of rows and columns",
                                 in_quotes(entry_of(header, "shape"))));
    }
    const auto height = static_cast<std::size_t>(shape[0]);
    const auto width = static_cast<std::size_t>(shape[1]);
    if (height > bytes.size() / type.size / width) throw refuse("is cut off; save it again");

    const bool is_by_columns = entry_of(header, "fortran_order").starts_with("True");
    SymbolGrid grid(file);
    std::unordered_map<std::uint64_t, SymbolGrid::Index> indices;
    for (std::size_t y = 0; y < height; ++y) {
        grid.begin_row();
        for (std::size_t x = 0; x < width; ++x) {
            const std::size_t at = (is_by_columns ? x * height + y : y * width + x) * type.size;
            const std::uint64_t bits = as_unsigned(bytes.substr(at, type.size), type.is_big_endian);
            const auto [known, is_new] = indices.try_emplace(bits);
            if (is_new) known->second = grid.index_of(type.symbol_of(bits));
            grid.add(known->second);
        }
    }
    return grid;
}

}  // namespace racetrack
