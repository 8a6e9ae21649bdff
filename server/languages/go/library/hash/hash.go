package hash
import "io"
type Hash interface { io.Writer; Sum([]byte) []byte; Reset(); Size() int; BlockSize() int }
