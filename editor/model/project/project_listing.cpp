#include "editor/model/project/project_listing.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "editor/model/base/qt_text.h"

#include <QDir>
#include <algorithm>
#include <deque>

namespace fw {
namespace {

constexpr std::size_t mostProjectEntries = 200'000;
constexpr std::size_t mostLooseEntries = 3'000;

std::optional<ProjectEntry> entryFor(const std::filesystem::directory_entry& found, std::string path,
                                     const ProjectListing& known) {
    std::error_code ignored;
    ProjectEntry entry{.path = std::move(path), .isFolder = found.is_directory(ignored)};
    if (entry.isFolder) {
        return found.is_symlink(ignored) || isProject(found.path()) ? std::nullopt : std::optional(std::move(entry));
    }
    if (!found.is_regular_file(ignored)) {
        return std::nullopt;
    }
    entry.bytes = found.file_size(ignored);
    entry.modified = found.last_write_time(ignored);
    const ProjectEntry* before = known.find(entry.path);
    const bool unchanged = before != nullptr && before->bytes == entry.bytes && before->modified == entry.modified;
    entry.kind = unchanged ? before->kind : kindOfFile(found.path());
    return entry;
}

} // namespace

const ProjectEntry* ProjectListing::find(std::string_view path) const {
    const auto found = std::ranges::lower_bound(entries, path, std::less<>(), &ProjectEntry::path);
    return found != entries.end() && found->path == path ? &*found : nullptr;
}

ProjectListing listFolder(const std::filesystem::path& folder, const ProjectListing& known,
                          const std::atomic<bool>* cancelled) {
    namespace fs = std::filesystem;
    const bool project = isProject(folder);
    const bool descends = project || !liesWithin(realPath(pathOf(QDir::homePath())), folder);
    const std::size_t most = project ? mostProjectEntries : mostLooseEntries;
    ProjectListing listing;
    // Level by level, so that what a limit cuts off is the deepest.
    for (std::deque<std::string> open{""}; !open.empty() && listing.complete; open.pop_front()) {
        std::error_code error;
        for (fs::directory_iterator found(folder / pathFromUtf8(open.front()), error);
             !error && found != fs::directory_iterator(); found.increment(error)) {
            if ((!descends && !open.front().empty()) || listing.entries.size() >= most ||
                (cancelled != nullptr && *cancelled)) {
                listing.complete = false;
                break;
            }
            const fs::path name = found->path().filename();
            if (auto entry =
                    isHiddenPath(name) ? std::nullopt : entryFor(*found, open.front() + pathToUtf8(name), known)) {
                if (entry->isFolder) {
                    open.push_back(entry->path + '/');
                }
                listing.entries.push_back(std::move(*entry));
            }
        }
    }
    std::ranges::sort(listing.entries, {}, &ProjectEntry::path);
    return listing;
}

} // namespace fw
