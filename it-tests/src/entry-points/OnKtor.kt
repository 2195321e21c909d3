@file:JvmName("OnKtor")

import io.jdbcstat.it.entry.Sql
import io.ktor.server.engine.embeddedServer
import io.ktor.server.netty.Netty
import io.ktor.server.request.receiveText
import io.ktor.server.response.respondText
import io.ktor.server.routing.get
import io.ktor.server.routing.post
import io.ktor.server.routing.routing
import kotlin.system.exitProcess
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.delay
import kotlinx.coroutines.launch
import kotlinx.coroutines.withContext

fun main(arguments: Array<String>) {
    // Requests resume this coroutine, but it is none of theirs.
    val audits = Channel<CompletableDeferred<Unit>>()
    CoroutineScope(Dispatchers.IO).launch {
        for (audit in audits) {
            Sql.send("audit")
            audit.complete(Unit)
        }
    }
    embeddedServer(Netty, host = "127.0.0.1", port = arguments[0].toInt()) {
        routing {
            get("/books/{id}") {
                delay(5)
                coroutineScope { async(Dispatchers.Default) { Sql.send("book") }.await() }
                CompletableDeferred<Unit>().also { audits.send(it) }.await()
                call.respondText("")
            }
            post("/orders") {
                call.receiveText()
                withContext(Dispatchers.IO) { Sql.send("order") }
                call.respondText("")
            }
        }
    }.start()
    println("ready")
    System.`in`.read()
    exitProcess(0)
}
