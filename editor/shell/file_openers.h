#pragma once

#include <QObject>
#include <QStringList>
#include <filesystem>
#include <functional>
#include <vector>

namespace fw {

/// Opens one kind of file for File > Open, a drop and the command line. It reports its own errors.
struct FileOpener {
    QString description;  ///< For the file dialog: `Traces`.
    QStringList patterns; ///< `*.jsonl`
    std::function<bool(const std::filesystem::path&)> accepts;
    std::function<bool(const std::filesystem::path&)> open; ///< False if it failed or the user declined.
    /// Optional: opens it in a tab that stays behind, so that a run goes on.
    std::function<void(const std::filesystem::path&)> openBehind{};
};

/// Opens a file with the first opener that accepts it.
class FileOpeners final : public QObject {
    Q_OBJECT

public:
    void add(FileOpener opener); ///< Later ones are asked first.
    [[nodiscard]] const std::vector<FileOpener>& all() const { return openers_; }
    bool open(const std::filesystem::path& path);
    void openBehind(const std::filesystem::path& path); ///< With the first that can.

signals:
    void opened(const std::filesystem::path& path);

private:
    std::vector<FileOpener> openers_;
};

} // namespace fw
