#include "editor/model/project/move_plan.h"

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/read_file.h"
#include "core/base/real_path.h"
#include "core/base/replace_file.h"
#include "core/base/text.h"
#include "core/script/module_files.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/project/project_listing.h"

#include <QFileInfo>
#include <set>

namespace fw {
namespace {

namespace fs = std::filesystem;

std::string shownPath(const fs::path& path, const fs::path& folder) {
    return pathToUtf8(liesWithin(path, folder) ? path.lexically_relative(folder) : path);
}

bool isTaken(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

bool isLink(const fs::path& path) {
    std::error_code ignored;
    return fs::is_symlink(path, ignored);
}

Result<void> checkInside(const fs::path& path, const fs::path& folder) {
    const std::string shown = shownPath(path, folder);
    if (path == folder || !liesWithin(path, folder) || realPath(path.parent_path()) != path.parent_path()) {
        return failure("this is not inside the project's folder", shown);
    }
    if (isHiddenPath(path.lexically_relative(folder))) {
        return failure("a name that starts with a dot is hidden, and so outside the project", shown);
    }
    if (path.filename() == projectFileName) {
        return failure("this name marks a project's folder", shown);
    }
    return {};
}

Result<void> checkMove(const FileMove& move, const fs::path& folder) {
    if (auto inside = checkInside(move.from, folder); !inside) {
        return inside;
    }
    if (!isTaken(move.from)) {
        return failure("it is no longer there", shownPath(move.from, folder));
    }
    if (liesWithin(move.to.parent_path(), move.from)) {
        return failure("a folder cannot be moved into itself", shownPath(move.from, folder));
    }
    // Where case does not count, a file seems to stand in the way of its own new spelling.
    std::error_code ignored;
    const bool respelt = pathText(move.from).compare(pathText(move.to), Qt::CaseInsensitive) == 0 &&
                         fs::equivalent(move.from, move.to, ignored);
    return respelt ? Result<void>() : checkNewPlace(move.to, folder);
}

class MovePlanner {
public:
    MovePlanner(std::vector<FileMove> moves, const fs::path& folder, const Registry& registry)
        : plan_{{std::move(moves), folder, isProject(folder)}}, folder_(folder), registry_(registry),
          listing_(listFolder(folder)) {
        for (const ProjectEntry& entry : listing_.entries) {
            if (const fs::path file = folder / pathFromUtf8(entry.path); !entry.isFolder && isMoved(file)) {
                movedKinds_.insert(entry.kind);
                movedNames_.insert(pathToUtf8(file.filename()));
            }
        }
    }

    Result<MovePlan> plan() {
        for (const ProjectEntry& entry : listing_.entries) {
            if (const auto planned = entry.isFolder ? Result<void>() : planFile({entry.path, entry.kind}); !planned) {
                return planned.error();
            }
        }
        if (!listing_.complete) {
            doubts_.insert("The folder holds too much to search all of it for users.");
        }
        plan_.doubts.assign(doubts_.begin(), doubts_.end());
        return std::move(plan_);
    }

private:
    [[nodiscard]] bool isMoved(const fs::path& file) const { return plan_.moves.after(file) != file; }

    Result<void> planFile(const ProjectFile& entry) {
        using enum ProjectFileKind;
        const fs::path file = folder_ / pathFromUtf8(entry.path);
        if (isLink(file)) {
            noteLink(file, entry.path);
        } else if (lowerCaseExtension(file) == ".json" && !QFileInfo(pathText(file)).isReadable()) {
            return failure("it cannot be read, and may be a scene that must be updated", entry.path);
        }
        // Models are large, and name only images and buffers.
        const bool mayMatter =
            entry.kind != Model || isMoved(file) || movedKinds_.contains(Image) || movedKinds_.contains(Other);
        const fs::path real = realPath(file);
        if (!mayNameFiles(entry) || !mayMatter ||
            (real != file && listing_.find(shownPath(real, folder_)) != nullptr)) {
            return {};
        }
        auto before = readRegularFile(file, entry.path, limits::sceneFileBytes);
        if (!before) {
            return before.error();
        }
        const auto in =
            entry.kind == Script ? plan_.moves.inFile({}, folder_) : plan_.moves.inFile(real, real.parent_path());
        Result<void> allowed;
        auto after = withNamesRewritten(*before, entry, registry_, [&](NameKind kind, std::string& name) {
            const auto updated = update(in, entry.path, kind, name);
            allowed = allowed ? updated : allowed;
        });
        if (!after) {
            return mayBeUser(file, entry, *before) ? Result<void>(after.error()) : Result<void>();
        }
        if (!allowed || *after == *before) {
            return allowed;
        }
        if (real != file || !QFileInfo(pathText(file)).isWritable()) {
            return failure(real != file ? "it must be updated, but is a link to a file outside the project"
                                        : "it must be updated, but is read-only",
                           entry.path);
        }
        plan_.rewrites.push_back({file, std::move(*before), std::move(*after)});
        return {};
    }

    Result<void> update(const FileMoves::InFile& in, const std::string& user, NameKind kind, std::string& name) {
        const std::string before = name;
        in.update(kind, name);
        if (name == before) {
            noteDoubt(user, kind, name);
        } else if (kind != NameKind::Path && name.starts_with("../")) {
            return failure("without a project, it could no longer reach " + inQuotes(before), user);
        } else if (kind == NameKind::Module && !moduleNameOf(name)) {
            return failure("it requires " + inQuotes(before) + ", and no module's name would lead to " + inQuotes(name),
                           user);
        }
        return {};
    }

    void noteDoubt(const std::string& user, NameKind kind, const std::string& name) {
        if (kind == NameKind::Computed &&
            movedKinds_.contains(name == "require" ? ProjectFileKind::Script : ProjectFileKind::Scene)) {
            doubts_.insert(user + ": " + name + " is given a computed name");
        } else if ((kind == NameKind::Text || kind == NameKind::Mention) &&
                   movedNames_.contains(name.substr(name.rfind('/') + 1))) {
            doubts_.insert(user + ": the string " + inQuotes(name) + " may mean a moved file");
        }
    }

    void noteLink(const fs::path& link, const std::string& shown) {
        std::error_code ignored;
        const fs::path target = fs::read_symlink(link, ignored);
        if (realPath(plan_.moves.after(link).parent_path() / target) != plan_.moves.after(realPath(link))) {
            doubts_.insert(shown + ": this link no longer leads to its file");
        }
    }

    /// For a file that cannot be parsed, which should not stand in the way of every move.
    [[nodiscard]] bool mayBeUser(const fs::path& file, const ProjectFile& entry, const std::string& bytes) const {
        const auto decoded = decodeText(bytes, {});
        const std::string& text = decoded ? *decoded : bytes;
        const bool hasPaths = entry.kind != ProjectFileKind::Script && entry.kind != ProjectFileKind::Model;
        return std::ranges::any_of(plan_.moves.all(), [&](const FileMove& move) {
            const fs::path name = move.from.extension() == ".lua" ? move.from.stem() : move.from.filename();
            return liesWithin(file, move.from) ? hasPaths && move.from.parent_path() != move.to.parent_path()
                                               : text.find(pathToUtf8(name)) != std::string::npos;
        });
    }

    MovePlan plan_;
    const fs::path& folder_;
    const Registry& registry_;
    const ProjectListing listing_;
    std::set<ProjectFileKind> movedKinds_;
    std::set<std::string> movedNames_;
    std::set<std::string> doubts_;
};

/// Unlike the standard library's, Qt's never replaces a file.
Result<void> renameFile(const fs::path& from, const fs::path& to) {
    QFile file(pathText(from));
    return file.rename(pathText(to)) ? Result<void>() : failure(file.errorString().toStdString(), pathToUtf8(from));
}

Result<void> exchangeText(const fs::path& file, const std::string& expected, const std::string& bytes) {
    const auto found = readRegularFile(file, pathToUtf8(file), limits::sceneFileBytes);
    if (!found || *found != expected) {
        return found ? failure("another program has just changed it", pathToUtf8(file)) : found.error();
    }
    return replaceAtomically(file, bytes);
}

} // namespace

Result<void> checkNewPlace(const fs::path& path, const fs::path& folder) {
    if (auto inside = checkInside(path, folder); !inside) {
        return inside;
    }
    const std::string name = pathToUtf8(path.filename());
    if (name.empty() ||
        std::ranges::any_of(name, [](unsigned char letter) { return letter < ' ' || letter == '\\'; })) {
        return failure("a file's name must not be empty, or hold a backslash or a control character");
    }
    return isTaken(path) ? failure("there is one of that name already", shownPath(path, folder)) : Result<void>();
}

Result<MovePlan> planMoves(std::vector<FileMove> moves, const fs::path& folder, const Registry& registry) {
    std::set<fs::path> targets;
    for (const FileMove& move : moves) {
        if (const auto allowed = checkMove(move, folder); !allowed) {
            return allowed.error();
        }
        if (!targets.insert(move.to).second) {
            return failure("two files would get this name", shownPath(move.to, folder));
        }
    }
    return MovePlanner(std::move(moves), folder, registry).plan();
}

Result<void> carryOut(const MovePlan& plan) {
    const std::size_t rewrites = plan.rewrites.size();
    const auto step = [&](std::size_t index, bool forwards) {
        if (index < rewrites) {
            const auto& [file, before, after] = plan.rewrites[index];
            return forwards ? exchangeText(file, before, after) : exchangeText(file, after, before);
        }
        const auto& [from, to] = plan.moves.all()[index - rewrites];
        return forwards ? renameFile(from, to) : renameFile(to, from);
    };
    for (std::size_t index = 0; index < rewrites + plan.moves.all().size(); ++index) {
        if (const auto done = step(index, true); !done) {
            Diagnostic error = done.error();
            while (index-- > 0) {
                if (const auto undone = step(index, false); !undone) {
                    error.message += "\nThis could not be taken back: " + undone.error().text();
                }
            }
            return error;
        }
    }
    return {};
}

std::vector<std::string> usersOf(const std::vector<fs::path>& files, const fs::path& folder, const Registry& registry,
                                 const UnsavedTexts& unsaved) {
    const auto isAmong = [&](const fs::path& path) {
        return std::ranges::any_of(files, [&](const fs::path& file) { return liesWithin(path, file); });
    };
    const FileMoves none({}, folder, isProject(folder));
    std::vector<std::string> users;
    for (const ProjectEntry& entry : listFolder(folder).entries) {
        const fs::path file = folder / pathFromUtf8(entry.path);
        if (entry.isFolder || !mayNameFiles({entry.path, entry.kind}) || isAmong(file)) {
            continue;
        }
        const auto in = none.inFile({}, entry.kind == ProjectFileKind::Script ? folder : realPath(file).parent_path());
        bool uses = false;
        const auto search = [&](const std::string& bytes) {
            (void)withNamesRewritten(bytes, {entry.path, entry.kind}, registry, [&](NameKind kind, std::string& name) {
                uses = uses || isAmong(in.fileNamed(kind, name));
            });
        };
        if (const auto saved = readRegularFile(file, entry.path, limits::sceneFileBytes)) {
            search(*saved);
        }
        if (const auto typed = unsaved.find(file); typed != unsaved.end()) {
            search(typed->second);
        }
        if (uses) {
            users.push_back(entry.path);
        }
    }
    return users;
}

} // namespace fw
