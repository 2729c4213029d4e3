package org.loombench.workload.ycsb;

import java.util.BitSet;
import org.loombench.api.KeyValue;

/** YCSB on a key-value store, where a row is one value. */
record StoreRecords(KeyValue store) implements Records {
    @Override
    public boolean read(int key) throws Exception {
        return store.get(YcsbData.TABLE, KeyValue.key(key)) != null;
    }

    @Override
    public void insert(int key, Fields fields) throws Exception {
        store.put(YcsbData.TABLE, KeyValue.key(key), fields.encoded());
    }

    @Override
    public boolean scan(int firstKey, int length) throws Exception {
        return !store.scan(YcsbData.TABLE, KeyValue.key(firstKey), length).isEmpty();
    }

    @Override
    public boolean update(int key, Fields fields) throws Exception {
        insert(key, fields);
        return true;
    }

    @Override
    public void delete(int key) throws Exception {
        store.delete(YcsbData.TABLE, KeyValue.key(key));
    }

    @Override
    public void insertAndDelete(int key, Fields fields) throws Exception {
        insert(key, fields);
        delete(key);
    }

    @Override
    public boolean readModifyWrite(int key, Fields fields) throws Exception {
        return read(key) && update(key, fields);
    }

    @Override
    public boolean canScan() {
        return store.ordered();
    }

    @Override
    public long highestKey() throws Exception {
        return Math.max(0, keys().length() - 1);
    }

    @Override
    public long countBelow(int limit) throws Exception {
        return keys().get(0, limit).cardinality();
    }

    /** A set, because a store may show a key twice. */
    private BitSet keys() throws Exception {
        BitSet keys = new BitSet();
        store.keys(YcsbData.TABLE, key -> keys.set(Integer.parseInt(key)));
        return keys;
    }
}
