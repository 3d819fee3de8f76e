#pragma once

#include <framewalk/result.h>

#include <map>
#include <vector>

namespace fw {

/// Collects a file's errors and warnings. Past a limit it only counts them, so that no file can make it large.
class DiagnosticList {
public:
    /// `Brief` lists one warning for each unknown name, however often it occurs.
    enum class Detail : std::uint8_t { Brief, Full };

    explicit DiagnosticList(Detail detail = Detail::Brief) : detail_(detail) {}

    void add(Diagnostic diagnostic);
    /// If this gives true, `add` the warning next. Otherwise it has been counted, and the caller can skip building its
    /// message.
    [[nodiscard]] bool wantsWarning(std::string topic);

    [[nodiscard]] Detail detail() const { return detail_; }
    [[nodiscard]] bool hasErrors() const { return !errors_.empty(); }
    /// No further error would be listed, so a reader may as well stop.
    [[nodiscard]] bool isFull() const { return errors_.size() >= limit(); }
    /// The error that comes first in the text. Requires `hasErrors()`.
    [[nodiscard]] Diagnostic firstError();
    /// Errors and warnings together, in the order of the text.
    [[nodiscard]] std::vector<Diagnostic> take();

private:
    struct Topic {
        std::size_t warning = 0;
        std::size_t repeats = 0;
    };

    [[nodiscard]] std::size_t limit() const { return detail_ == Detail::Brief ? 1'000 : 100'000; }

    Detail detail_;
    std::vector<Diagnostic> errors_;
    std::vector<Diagnostic> warnings_;
    std::map<std::string, Topic> topics_;
    std::size_t unlisted_ = 0;
};

} // namespace fw
