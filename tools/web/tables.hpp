// The moves-to-finish table of the last track raced on, so that each move need not search anew.
#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "solver/search/finish_table.hpp"
#include "tools/web/jobs.hpp"
#include "tools/web/question.hpp"

namespace racetrack::web {

/// A track, searched to the end.
struct Searched {
    /// Throws `LimitReached`.
    Searched(const Question& question, const Job& job);

    /// For more work with the table, in the memory that it leaves.
    std::unique_ptr<SearchContext> context_for(const Job& job) const {
        return job.context(keeper->memory().used());
    }

    const std::string text;
    const Track track;
    const Referee referee;
    const std::unique_ptr<SearchContext> keeper;
    const FinishTable table;
};

/// Safe to share between threads.
class Tables {
public:
    /// Of the question's track. Throws `LimitReached`.
    std::shared_ptr<const Searched> find(const Question& question, const Job& job);

private:
    std::mutex mutex_;
    std::shared_ptr<const Searched> last_;
};

}  // namespace racetrack::web
