package __model.kotlin.concurrent
fun <R> Any.withLock(action: () -> R): R
fun <R> Any.read(action: () -> R): R
fun <R> Any.write(action: () -> R): R
fun thread(vararg options: Any?, block: () -> Unit): Thread
