package heap
import "sort"
type Interface interface { sort.Interface; Push(any); Pop() any }
