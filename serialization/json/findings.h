#pragma once

#include <framewalk/result.h>

#include <map>
#include <vector>

namespace fw {

/// What reading a file has found wrong. Past a limit it only counts, so that no file can make it large.
class Findings {
public:
    /// `Brief` lists one warning for each unknown name, however often it occurs.
    enum class Detail : std::uint8_t { Brief, Full };

    explicit Findings(Detail detail = Detail::Brief) : detail_(detail) {}

    void add(Diagnostic diagnostic);
    /// If this gives true, `add` the warning next. Otherwise it has been counted, and need not be worded.
    [[nodiscard]] bool wantsWarning(std::string topic);

    [[nodiscard]] Detail detail() const { return detail_; }
    [[nodiscard]] bool hasErrors() const { return !errors_.empty(); }
    /// No further error would be listed, so a reader may as well stop.
    [[nodiscard]] bool isFull() const { return errors_.size() >= limit(); }
    /// In the order of the text. There must be one.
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
