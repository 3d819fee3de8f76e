#include "editor/model/games/work_folder.h"

namespace fw {
namespace {

constexpr auto workFolderPrefix = "framewalk-game-";
constexpr auto workLockName = "in-use.lock";

} // namespace

WorkFolder::WorkFolder()
    : folder_(QDir::temp().filePath(workFolderPrefix + QString("XXXXXX"))), lock_(folder_.filePath(workLockName)) {
    lock_.tryLock();
}

void WorkFolder::deleteAbandoned() const {
    const uint user = QFileInfo(folder_.path()).ownerId();
    for (const QFileInfo& other :
         QDir::temp().entryInfoList({workFolderPrefix + QString("*")}, QDir::Dirs | QDir::NoSymLinks)) {
        QDir folder(other.filePath());
        QLockFile lock(folder.filePath(workLockName));
        lock.setStaleLockTime(0); // Only the end of its process makes it stale.
        if (other.ownerId() == user && folder.exists(workLockName) && lock.tryLock()) {
            lock.unlock();
            folder.removeRecursively();
        }
    }
}

} // namespace fw
