package org.loombench.workload.keyvalue;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.loombench.api.KeyValue;

/** Documents as values in a key-value store. */
record StoreShelf(KeyValue store) implements Shelf {
    @Override
    public void write(long number, byte[] json) throws Exception {
        store.put(TABLE, KeyValue.key(number), json);
    }

    @Override
    public byte @Nullable [] read(long number) throws Exception {
        return store.get(TABLE, KeyValue.key(number));
    }

    @Override
    public void delete(long number) throws Exception {
        store.delete(TABLE, KeyValue.key(number));
    }

    @Override
    public long count() throws Exception {
        return numbers().cardinality();
    }

    @Override
    public void clear() throws Exception {
        BitSet left = numbers();
        for (int number = left.nextSetBit(0); number >= 0; number = left.nextSetBit(number + 1)) {
            delete(number);
        }
    }

    private BitSet numbers() throws Exception {
        BitSet numbers = new BitSet();
        store.keys(TABLE, key -> numbers.set(Integer.parseInt(key)));
        return numbers;
    }
}
