#include "solver/io/file_io.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <system_error>

#include "solver/platform/files.hpp"
#include "solver/track/finding.hpp"

namespace racetrack {
namespace {

[[noreturn]] void refuse_writing(const std::string& path, const std::string& cause) {
    throw InputError(path, "cannot-write", "cannot write this file: " + cause);
}

std::string why_unwritable(const std::system_error& error) {
    const bool lacks_folder = error.code() == std::errc::no_such_file_or_directory;
    return lacks_folder ? "its folder does not exist" : error.code().message();
}

}  // namespace

std::string read_file(const std::string& path, std::size_t most_bytes) try {
    return read_bytes(path, [&](std::size_t size, bool is_file) {
        const auto check = [&](std::size_t limit, std::string_view cure) {
            if (size <= limit) return;
            throw InputError(path, "too-large",
                             fmt::format("the {} is larger than the limit of {} MiB; {}",
                                         is_file ? "file" : "piped input", limit >> 20, cure));
        };
        check(most_bytes, "check that it is the right one, or shrink it");
        if (!is_file) check(limits::piped_bytes, "give it as a file");
    });
} catch (const std::system_error& error) {
    throw InputError(path, "cannot-read", "cannot read this file: " + error.code().message());
}

void write_file_atomically(const std::string& path, std::string_view bytes) try {
    write_bytes(path, bytes);
} catch (const std::system_error& error) {
    refuse_writing(path == "-" ? "standard output" : path, why_unwritable(error));
}

void check_writable(const std::string& path) try {
    if (std::filesystem::is_directory(path)) refuse_writing(path, "it is a folder");
    check_write_access(path);
} catch (const std::system_error& error) {
    refuse_writing(path, why_unwritable(error));
}

}  // namespace racetrack
