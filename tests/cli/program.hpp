// Runs the real program, in a temporary folder.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace racetrack::test {

/// A file of the checkout, such as "tests/cases/solve/ring.track".
std::string source_file(const std::string& path);

struct Launch {
    /// With `terminal`, standard error goes there too, and both come back as `out`.
    enum class Output { captured, terminal, closed_pipe, full_disk };

    std::string input;
    Output output = Output::captured;
    std::vector<std::string> environment;  ///< "NAME=value", and nothing else.
    /// Sends SIGINT once the program has written this to standard error.
    std::string interrupt_at;
    /// Standard input never ends, and SIGINT comes once the program has taken `input` from it.
    bool interrupts_reading = false;
    std::optional<std::size_t> address_space_bytes;  ///< As by `ulimit -v`.
    std::optional<std::size_t> file_bytes;           ///< As by `ulimit -f`.
};

struct Result {
    int code = 0;  ///< 128 and the signal's number, if one killed the program.
    std::string out;
    std::string err;
};

/// An empty folder, removed with the object. Names are relative to it.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    /// Runs `racetrack ARGUMENTS` in the folder.
    Result run(std::vector<std::string> arguments, const Launch& launch = {}) const;

    std::filesystem::path path(const std::string& name = "") const { return root_ / "work" / name; }
    void write(const std::string& name, const std::string& bytes) const;
    std::string read(const std::string& name) const;
    /// Sorted.
    std::vector<std::string> names() const;

private:
    std::filesystem::path root_;
};

inline const std::string ring = source_file("tests/cases/solve/ring.track");
inline const std::string circuit = source_file("tests/cases/solve/circuit-300.track");

}  // namespace racetrack::test
