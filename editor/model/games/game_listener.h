#pragma once

#include <framewalk/result.h>

#include <QProcessEnvironment>
#include <QTcpServer>
#include <chrono>
#include <deque>

namespace fw {

/// Waits on loopback for the one process that was told its secret token.
class GameListener {
public:
    /// Puts the port and the token into the environment of that process.
    [[nodiscard]] Result<void> listen(QProcessEnvironment& environment);
    /// Null if it has not connected yet. Afterwards the port is closed. The socket lasts as long as the listener.
    [[nodiscard]] QTcpSocket* accept(std::chrono::milliseconds wait);

private:
    QTcpServer server_;
    QByteArray greeting_;
    std::deque<QTcpSocket*> unproven_; ///< A silent one must not keep the game out.
};

} // namespace fw
